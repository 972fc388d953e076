/** Names the build that a result was measured with: the version, and a digest of its code. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

const root = new URL("../", import.meta.url);

export function buildId(): string {
  const { version } = JSON.parse(readFileSync(new URL("package.json", root), "utf8")) as {
    version: string;
  };
  const hash = createHash("sha256");
  for (const name of readdirSync(new URL("dist", root), {
    recursive: true,
    encoding: "utf8",
  }).sort()) {
    if (name.endsWith(".js")) hash.update(readFileSync(new URL(`dist/${name}`, root)));
  }
  return `${version}+${hash.digest("hex").slice(0, 8)}`;
}
