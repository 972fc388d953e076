/** Tidying up, however the process ends. */
const SIGNALS = [
  "SIGINT",
  "SIGTERM",
  "SIGHUP",
  "SIGQUIT",
  "SIGALRM",
  "SIGUSR2",
  "SIGXCPU",
] as const;

/** Calls `tidy` at the end, short of a crash or SIGKILL. Returns a way to do so now instead. */
export function atExit(tidy: () => void): () => void {
  function finish(): void {
    tidy();
    process.off("exit", finish);
    for (const signal of SIGNALS) process.off(signal, die);
  }
  /** The signal takes effect once the last listener has gone. */
  function die(signal: NodeJS.Signals): void {
    finish();
    process.kill(process.pid, signal);
  }
  process.on("exit", finish);
  for (const signal of SIGNALS) process.on(signal, die);
  return finish;
}
