/** A user's project, with the package installed from its packed tarball. */
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build, preview } from "vite";
import { shell } from "../support/shell.js";
import { KNOWN } from "./known.js";

export function tool(name: string) {
  return resolve("test/platforms/node_modules/.bin", name);
}

export const CURRENT_NODE = resolve(".toolchain/node-current/bin/node");

/** The commands that run a script. */
export const RUNTIMES = {
  "a current Node": `"${CURRENT_NODE}"`,
  Deno: `DENO_NO_UPDATE_CHECK=1 "${tool("deno")}" run --allow-read=.`,
  Bun: `DO_NOT_TRACK=1 "${tool("bun")}" --no-install`,
};

export function createProject() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "lwc-platforms-")));
  const [source, folder] = [join(scratch, "source"), join(scratch, "project")];
  // Packed from a copy without scripts, since `prepare` would rebuild dist/ under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  // An add-on that a developer has built stays out.
  const files = manifest.files.filter((name) => !name.startsWith("native/build/"));
  for (const name of [...files, "README.md", "LICENSE"])
    cpSync(name, join(source, name), { recursive: true });
  writeFileSync(join(source, "package.json"), JSON.stringify(manifest));
  const tarball = join(source, shell("npm pack --silent", source).trim());
  cpSync("test/platforms/app", folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(join(folder, "known.js"), `export default ${JSON.stringify(KNOWN)};`);
  // Copies of the installed dependencies, so that no registry is needed.
  const dependencies = Object.keys(manifest.dependencies).map((name) => {
    const packing = `npm pack --silent --ignore-scripts "${resolve("node_modules", name)}"`;
    return `"${join(scratch, shell(packing, scratch).trim())}"`;
  });
  shell(
    `npm install --offline --no-audit --no-fund "${tarball}" ${dependencies.join(" ")}`,
    folder,
  );
  return { folder, tarball, remove: () => rmSync(scratch, { recursive: true }) };
}

/** Serves a folder on loopback. */
export async function serve(folder: string, headers = {}) {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    logLevel: "error",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0, headers, allowedHosts: ["phone.test"] },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** Builds the two pages on the project's copy of the package. */
export async function buildSite(project: string) {
  const fromTarball = () => ({
    name: "from-tarball",
    enforce: "pre",
    resolveId(id: string) {
      return id.startsWith("elephant-lwc") ? this.resolve(id, join(project, "main.js")) : null;
    },
  });
  const outDir = join(project, "site");
  await build({
    configFile: "bench-web/vite.config.ts",
    logLevel: "error",
    plugins: [fromTarball()],
    worker: { plugins: () => [fromTarball()] },
    build: { outDir },
  });
  return outDir;
}
