/** The table of each WebAssembly module, and where each algorithm stands in it. */
import { ALGORITHMS, type Algorithm } from "../algorithms.js";

/** `seal` draws at least this many bytes. Those beyond the nonce are associated data. */
const SEAL_BYTES = 12;

/** Further ladders of a primitive, by their names as back ends. Only the SIMD build has them. */
const SIMD_VARIANTS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  keccak200: { "simd128-4x4": "LWC_KECCAK200_4X4_LADDER" },
};

export interface Row {
  readonly algorithm: Algorithm;
  readonly nonceBytes: number;
  readonly ladder: string;
  readonly simdVariant?: string;
}

export function sealedNonceBytes({ nonceBytes }: Algorithm): number {
  return Math.max(nonceBytes, SEAL_BYTES);
}

/** An algorithm with a short nonce is followed by its sealed form. The variants come last. */
export function rowsOf(module: string): Row[] {
  const members = ALGORITHMS.filter((algorithm) => algorithm.module === module);
  const forms = members.flatMap((algorithm) =>
    [...new Set([algorithm.nonceBytes, sealedNonceBytes(algorithm)])].map((nonceBytes) => ({
      algorithm,
      nonceBytes,
      ladder: `LWC_${algorithm.kernelsOf.toUpperCase()}_LADDERS`,
    })),
  );
  const variants = forms.flatMap((form) =>
    Object.entries(SIMD_VARIANTS[form.algorithm.kernelsOf] ?? {}).map(([simdVariant, ladder]) => ({
      ...form,
      ladder,
      simdVariant,
    })),
  );
  return [...forms, ...variants];
}

export function initializer({ algorithm, nonceBytes, ladder, simdVariant }: Row): string {
  const { mode, block, tagBytes, streamId } = algorithm;
  const id = algorithm.name.replaceAll("-", "_");
  const extraBytes = nonceBytes - algorithm.nonceBytes;
  const instance = block
    ? `&(const lwc_block_instance){&lwc_${block.mode}, ${algorithm.nonceBytes}, ${extraBytes}, ${block.runBlocks}}`
    : `&lwc_${id}_instance`;
  const stream = streamId ? `&lwc_stream_${id}` : "NULL";
  const row = `    {&lwc_${block?.mode ?? mode}_record, ${instance}, ${ladder}, ${stream}, ${nonceBytes}, ${tagBytes}},`;
  return simdVariant ? `#ifdef __wasm_simd128__\n${row}\n#endif` : row;
}

function table(module: string): string {
  const rows = rowsOf(module);
  const ids = new Set(
    rows.flatMap(({ algorithm: { name, streamId } }) => {
      const constant = `LWC_STREAM_${name.replaceAll("-", "_").toUpperCase()}`;
      return streamId
        ? [`_Static_assert(${constant} == ${streamId}, "The list has its id.");`]
        : [];
    }),
  );
  return [
    '#include "simd128/ladders.h"\n#include "window.h"',
    ...ids,
    `const lwc_aead aeads[] = {\n${rows.map(initializer).join("\n")}\n};`,
  ].join("\n\n");
}

export function moduleTables(): Record<string, string> {
  const modules = new Set(ALGORITHMS.map(({ module }) => module));
  return Object.fromEntries(
    [...modules].map((module) => [`../wasm/generated/${module}_table.c`, table(module)]),
  );
}
