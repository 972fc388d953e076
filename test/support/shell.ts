import { spawnSync } from "node:child_process";

/** Without the settings that `npm test` hands to its children. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local)/.test(name),
  ),
);

/** Gives the standard output. If any command fails, in a list or a pipe, it throws all output. */
export function shell(command: string, cwd: string) {
  const { stdout, stderr, status, signal, error } = spawnSync(
    "bash",
    ["-e", "-o", "pipefail", "-c", command],
    { cwd, env, encoding: "utf8", timeout: 230_000 },
  );
  if (error) throw error;
  if (status !== 0)
    throw new Error(`${command} ended with ${status ?? signal}:\n${stdout}${stderr}`);
  return stdout;
}
