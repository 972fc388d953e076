/** The AEADs' part of the table that the benchmark and the C tests run. */
import { ALGORITHMS, type Algorithm } from "../algorithms.js";

const idOf = ({ name }: Algorithm): string => name.replaceAll("-", "_");

/** The recommended ones come first in the benchmark's tables. */
const AEADS = [
  ...ALGORITHMS.filter(({ streamId }) => streamId),
  ...ALGORITHMS.filter(({ streamId }) => !streamId),
];

function answerOf({ name, knownAnswer: digits }: Algorithm): string {
  if (!/^[0-9A-F]{16}$/.test(digits))
    throw new Error(`${name} needs 16 upper-case hex digits as its knownAnswer.`);
  return `"${digits.replace(/../g, "\\x$&")}"`;
}

/** A macro of harness/adapters.h. */
function row(algorithm: Algorithm): string {
  const { name, mode, block, streamId } = algorithm;
  const [id, answer] = [idOf(algorithm), answerOf(algorithm)];
  if (block) return `A_${block.mode.toUpperCase()}(${id}, "${name}", ${answer});`;
  const formats = streamId ? `&lwc_stream_${id}, &lwc_envelope_${id}` : "NULL, NULL";
  return `ON_PERMUTATION(${id}, "${name}", ${mode.toUpperCase()}, ${formats}, ${answer});`;
}

function macro(name: string, lines: readonly string[]): string {
  return [`#define ${name}`, ...lines].join(" \\\n    ");
}

function members(kind: "key" | "state", algorithms: readonly Algorithm[]): string[] {
  return algorithms.map(idOf).map((id) => `lwc_${id}_${kind} ${id};`);
}

export function harnessFiles(): Record<string, string> {
  const headers = [...new Set(AEADS.map(({ header }) => header))].sort();
  const online = AEADS.filter(({ block }) => block?.mode !== "sundae");
  const addresses = AEADS.map((algorithm) => `&${idOf(algorithm)}`).join(", \\\n    ");
  return {
    "harness/generated/aeads.h": [
      headers.map((header) => `#include <lwc/${header}.h>`).join("\n"),
      `enum { AEAD_COUNT = ${AEADS.length} };`,
      macro("AEAD_KEYS", members("key", AEADS)),
      macro("AEAD_STATES", members("state", online)),
    ].join("\n\n"),
    "harness/generated/aeads.inc": `${AEADS.map(row).join("\n")}\n\n${macro("AEADS", [addresses])}`,
  };
}
