/**
 * The switches, read from the public headers. Each lwc_NAME_key_init makes one for NAME's functions,
 * and each header one for the rest of its own.
 */
import { posix } from "node:path";
import { piecesOf } from "./declarations.js";
import { isPublic, type Sources } from "./includes.js";
import { Macros } from "./macros.js";

export interface Switch {
  /** Such as "delirium", and LWC_WITH_DELIRIUM. */
  readonly id: string;
  readonly macro: string;
  /** If <lwc/lwc.h> leaves it out, it is off unless asked for. */
  readonly isResearch: boolean;
}

export interface Interface {
  readonly switches: readonly Switch[];
  /** For each public name, the macros that must all be on. */
  readonly needs: ReadonlyMap<string, readonly string[]>;
}

const ALWAYS_THERE = ["common", "dispatch"];

const macroOf = (id: string): string => `LWC_WITH_${id.toUpperCase()}`;

function keysAmong(names: readonly string[]): string[] {
  const ids = names.flatMap((name) => /^lwc_(\w+)_key_init$/.exec(name)?.[1] ?? []);
  // So that delirium_v1 is tried before delirium.
  return ids.sort((a, b) => b.length - a.length);
}

export function interfaceOf(sources: Sources): Interface {
  const macros = new Macros(sources.publicHeaders());
  const recommended = sources.includedBy(["include/lwc/lwc.h"]);
  const headers = sources.paths.filter(isPublic).map((path) => ({
    path,
    names: piecesOf(sources.tokens(path), macros)
      .flatMap(({ names }) => names)
      .flatMap(({ text, kind }) => (kind === "declared" ? text : [])),
  }));
  const allKeys = keysAmong(headers.flatMap(({ names }) => names));
  const switches = new Map<string, Switch>();
  const needs = new Map<string, string[]>();
  for (const { path, names } of headers) {
    const header = posix.basename(path, ".h");
    for (const name of names) {
      const key = keysAmong(names).find((id) => name.startsWith(`lwc_${id}_`));
      // Such as lwc_stream_delirium.
      const served = key ? undefined : allKeys.find((id) => name.endsWith(`_${id}`));
      const ids = ALWAYS_THERE.includes(header) ? [] : [key ?? header, served ?? []].flat();
      const [id] = ids;
      needs.set(name, ids.map(macroOf));
      if (id) switches.set(id, { id, macro: macroOf(id), isResearch: !recommended.has(path) });
    }
  }
  return { switches: [...switches.values()].sort((a, b) => (a.macro < b.macro ? -1 : 1)), needs };
}
