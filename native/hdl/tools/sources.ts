/** Where the hardware's files are, and the order in which tools read them. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Core, MASKED_TOP, topOf } from "./cores.js";
import { HdlError } from "./errors.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const HDL = join(ROOT, "native/hdl");
export const BENCH = join(HDL, "bench");

/** Texts by relative path, in reading order. A build works on a copy, which no edit can reach. */
export type Files = Readonly<Record<string, string>>;

export interface Design {
  readonly files: Files;
  readonly top: string;
  readonly parameters: Core["parameters"];
}

function sourcesIn(root: string, folder: string): string[] {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".sv"))
    .map((name) => `${folder}/${name}`)
    .sort();
}

export function readFiles(root: string, paths: readonly string[]): Files {
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), "utf8")]));
}

/** Every .sv under generated/ and rtl/ of `root`, packages first. */
function readSources(root: string): Files {
  const paths = ["generated", "rtl"].flatMap((folder) => sourcesIn(root, folder));
  if (paths.length === 0) throw new HdlError(`There is no .sv file under ${join(root, "rtl")}.`);
  const isPackage = (path: string): boolean => path.endsWith("_pkg.sv");
  return readFiles(root, [...paths.filter(isPackage), ...paths.filter((path) => !isPackage(path))]);
}

export function designOf(core: Core, root: string = HDL): Design {
  return { files: readSources(root), top: topOf(core), parameters: core.parameters };
}

export function triviumDesign(BITS: number): Design {
  return { files: readFiles(HDL, ["rtl/masked/trivium.sv"]), top: "trivium", parameters: { BITS } };
}

/** Inside the module `top`, from the file of that name in the `folder` of `root`. */
export function wrapped(design: Design, top: string, root = HDL, folder = "bench"): Design {
  return {
    ...design,
    files: { ...design.files, ...readFiles(root, [`${folder}/${top}.sv`]) },
    top,
  };
}

export const withRegisteredPorts = (design: Design): Design =>
  wrapped(design, design.top === MASKED_TOP ? "registered_masked_ports" : "registered_ports");

export const withTrivium = (design: Design): Design => wrapped(design, "with_trivium");
