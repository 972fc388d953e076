/** The add-on's tables. It has one for each family, in which those of its modules lie end to end. */
import { ALGORITHMS } from "../algorithms.js";
import { ASCON_OPTIONS } from "./ascon-options.js";
import { initializer, type Row, rowsOf } from "./modules.js";

/** Where a module's rows lie in the add-on. */
export interface AddonPlace {
  readonly family: string;
  readonly firstRow: number;
}

/** Those of the main entry, with their families. */
const FAMILIES = new Map(
  ALGORITHMS.filter(({ header }) => header !== "research").map(({ module, mode }) => [
    module,
    mode,
  ]),
);

function modulesOf(family: string): string[] {
  return [...FAMILIES.keys()].filter((module) => FAMILIES.get(module) === family);
}

function rowsIn(modules: readonly string[]): Row[] {
  return modules.flatMap(rowsOf).filter(({ simdVariant }) => simdVariant === undefined);
}

export function placeInAddon(module: string): AddonPlace | undefined {
  if (module === ASCON_OPTIONS) return { family: module, firstRow: 0 };
  const family = FAMILIES.get(module);
  if (family === undefined) return undefined;
  const modules = modulesOf(family);
  return { family, firstRow: rowsIn(modules.slice(0, modules.indexOf(module))).length };
}

export function addonTables(): Record<string, string> {
  return Object.fromEntries(
    [...new Set(FAMILIES.values())].map((family) => [
      `node/generated/${family}_rows.inc`,
      rowsIn(modulesOf(family)).map(initializer).join("\n"),
    ]),
  );
}
