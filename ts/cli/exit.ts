/** Tidying up when the process exits, or a signal ends it. */

/** Node's profilers sample with SIGPROF. */
const isProfiled = /--(cpu-)?prof\b|--inspect/.test(
  [...process.execArgv, process.env.NODE_OPTIONS].join(" "),
);

/**
 * Those that end Node and can be listened for. After a real SIGSEGV, SIGBUS, SIGFPE, SIGILL or
 * SIGTRAP, a listener would have the faulting instruction run again for ever.
 */
const SIGNALS: readonly NodeJS.Signals[] = [
  "SIGHUP",
  "SIGINT",
  "SIGQUIT",
  "SIGABRT",
  "SIGUSR2",
  "SIGALRM",
  "SIGTERM",
  "SIGXCPU",
  "SIGVTALRM",
  "SIGSYS",
  ...(isProfiled ? [] : (["SIGPROF"] as const)),
  // Other systems lack these, or ignore them.
  ...(process.platform === "linux" ? (["SIGIO", "SIGPWR", "SIGSTKFLT"] as const) : []),
];

/** Calls `tidy` at an exit or at one of those signals. Returns a way to do so now instead. */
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
