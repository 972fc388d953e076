import { execSync } from "node:child_process";

/** Without the settings that `npm test` hands to its children. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local)/.test(name),
  ),
);

export function shell(command: string, cwd: string) {
  return execSync(command, { cwd, env, encoding: "utf8", stdio: "pipe", timeout: 230_000 });
}
