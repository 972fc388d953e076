/**
 * Every AEAD has the same typed functions, each a line that calls its mode. This writes them,
 * the NIST interface's api.h, and the headers that add nothing to another's contracts.
 */
interface Algorithm {
  /** As in the package and in vectors. */
  readonly name: string;
  readonly title: string;
  readonly mode: "elephant" | "sponge";
  readonly tagBytes: number;
  readonly header: string;
  /** Whose ladders it runs on. */
  readonly kernelsOf?: string;
  readonly nistName?: string;
  readonly hasStreams?: boolean;
}

function elephant(name: string, title: string, tagBytes: number, bits: number): Algorithm[] {
  const common = { mode: "elephant", tagBytes } as const;
  return [
    { ...common, name, title, header: name, nistName: `elephant${bits}v2`, hasStreams: true },
    { ...common, name: `${name}-v1`, title: `${title} v1`, header: "research", kernelsOf: name },
  ];
}

function sponge(name: string, title: string, header: string, nistName: string): Algorithm {
  return { name, title, mode: "sponge", tagBytes: 16, header, nistName, hasStreams: true };
}

const ALGORITHMS: readonly Algorithm[] = [
  ...elephant("delirium", "Delirium", 16, 200),
  ...elephant("dumbo", "Dumbo", 8, 160),
  ...elephant("jumbo", "Jumbo", 8, 176),
  { name: "jumbo192", title: "Jumbo-192", mode: "elephant", tagBytes: 8, header: "research" },
  sponge("xoodyak", "Xoodyak", "xoodyak", "xoodyakround3"),
  sponge("ascon-aead128", "Ascon-AEAD128", "ascon", "asconaead128"),
];

const SAME_AS_DELIRIUM = "Each function has the contract of its namesake in <lwc/delirium.h>.";

/** The opening comment of each header that is generated. */
const HEADERS: Readonly<Record<string, readonly string[]>> = {
  dumbo: ["Dumbo: Elephant v2 on Spongent-pi[160], with a 64-bit tag.", SAME_AS_DELIRIUM],
  jumbo: ["Jumbo: Elephant v2 on Spongent-pi[176], with a 64-bit tag.", SAME_AS_DELIRIUM],
  xoodyak: [
    "Xoodyak's AEAD, in its final form. <lwc/cyclist.h> has the hash and the Cyclist object.",
    `${SAME_AS_DELIRIUM.slice(0, -1)},`,
    "but for the two differences that <lwc/sponge.h> states.",
  ],
  ascon: [
    "Ascon-AEAD128, as in NIST SP 800-232. It does not interoperate with Ascon-128 or 128a.",
    `${SAME_AS_DELIRIUM.slice(0, -1)},`,
    "but for the two differences that <lwc/sponge.h> states.",
  ],
  research: [
    "What nobody should pick for new data; docs/research.md says why. <lwc/lwc.h> leaves it out.",
    "",
    "Elephant v1 loses authenticity when a nonce repeats, and must never share a key with v2.",
    "Jumbo-192 is this project's own instance, and has had no cryptanalysis.",
    "",
    `${SAME_AS_DELIRIUM.slice(0, -1)},`,
    "except that no nonce is reserved.",
  ],
};

interface Entry {
  readonly result: "void" | "size_t" | "lwc_status";
  readonly name: string;
  readonly parameters: readonly string[];
  readonly body: string;
}

const identifier = (name: string): string => name.replaceAll("-", "_");
const nonceBytes = ({ mode }: Algorithm): number => (mode === "elephant" ? 12 : 16);
const prefixOf = ({ name }: Algorithm): string => `lwc_${identifier(name)}`;

function backendsOf({ name, kernelsOf = name }: Algorithm): string {
  return `lwc_${identifier(kernelsOf)}_backends`;
}

function entriesOf(algorithm: Algorithm): Entry[] {
  const { mode } = algorithm;
  const prefix = prefixOf(algorithm);
  const size = (of: string): string => `${prefix.toUpperCase()}_${of}_BYTES`;
  const [key, state] = [`const ${prefix}_key *key`, `${prefix}_state *state`];
  const nonce = `const uint8_t nonce[${size("NONCE")}]`;
  const bytes = (name: string): string[] => [`const uint8_t *${name}`, `size_t ${name}_len`];
  const entry = (
    result: Entry["result"],
    name: string,
    parameters: string[],
    call: string,
  ): Entry => ({
    result,
    name: `${prefix}_${name}`,
    parameters,
    body: result === "void" ? `${call};` : `return ${call};`,
  });
  const whole = (verb: string, input: string): Entry =>
    entry(
      "lwc_status",
      verb,
      ["uint8_t *out", ...bytes(input), ...bytes("ad"), nonce, key],
      `lwc_${mode}_${verb}(out, ${input}, ${input}_len, ad, ad_len, nonce, &key->${mode})`,
    );
  const many = (verb: string): Entry =>
    entry(
      "lwc_status",
      `${verb}_many`,
      ["lwc_message *messages", "size_t count"],
      `lwc_${mode}_run_many(messages, count, &${prefix}_instance, LWC_${verb.toUpperCase()})`,
    );
  const step = (name: string, parameters: string[], callee: string, args: string): Entry =>
    entry(
      "lwc_status",
      name,
      [state, ...parameters],
      `lwc_${mode}_${callee}(&state->${mode}, ${args})`,
    );
  return [
    entry(
      "void",
      "key_init",
      [`${prefix}_key *key`, `const uint8_t raw[${size("KEY")}]`],
      `lwc_${mode}_key_init(&key->${mode}, raw, &${prefix}_instance, backend())`,
    ),
    entry(
      "size_t",
      "ciphertext_len",
      ["size_t message_len"],
      `lwc_length_with_tag(message_len, ${size("TAG")})`,
    ),
    entry(
      "size_t",
      "message_len",
      ["size_t ciphertext_len"],
      `lwc_length_without_tag(ciphertext_len, ${size("TAG")})`,
    ),
    whole("encrypt", "message"),
    whole("decrypt", "ciphertext"),
    many("encrypt"),
    many("decrypt"),
    step("encrypt_start", [nonce, key], "encrypt_start", `nonce, &key->${mode}`),
    step("encrypt_ad", bytes("ad"), "add_ad", "ad, ad_len"),
    step(
      "encrypt_update",
      ["uint8_t *out", ...bytes("message")],
      "encrypt_update",
      "out, message, message_len",
    ),
    step("encrypt_finish", [`uint8_t tag[${size("TAG")}]`], "encrypt_finish", "tag"),
  ];
}

/** On one line where that fits, and else filled from the next. */
function signature(head: string, parameters: readonly string[]): string {
  const short = `${head}(${parameters.join(", ")})`;
  if (short.length <= 98) return short;
  return `${head}(${`${parameters.join(", ")}),`.replace(/(.{1,94},)(?: |$)/g, "\n    $1").slice(0, -1)}`;
}

function source(algorithm: Algorithm): string {
  const { name, mode, header, hasStreams } = algorithm;
  const prefix = prefixOf(algorithm);
  const functions = entriesOf(algorithm).map(
    ({ result, name, parameters, body }) =>
      `${signature(`${result} ${name}`, parameters)} {\n    ${body}\n}`,
  );
  const streams = `static lwc_status run_many(lwc_message *messages, size_t count, lwc_direction direction) {
    return lwc_${mode}_run_many(messages, count, &${prefix}_instance, direction);
}

const lwc_stream_algorithm lwc_stream_${identifier(name)} = {
    LWC_STREAM_${identifier(name).toUpperCase()}, ${prefix.toUpperCase()}_TAG_BYTES, lwc_${mode}_subkey_init, run_many};`;
  return [
    `#include <lwc/${header}.h>`,
    `#include "${mode}/mode.h"${hasStreams ? '\n#include "stream/format.h"' : ""}`,
    `static const lwc_${mode === "sponge" ? "sponge_" : ""}backend *backend(void) {
    return &${backendsOf(algorithm)}[lwc_chosen_backend()];\n}`,
    ...functions,
    `lwc_status ${prefix}_run_nist(lwc_message message, lwc_direction direction) {
    return lwc_${mode}_run_raw(message, direction, &${prefix}_instance, backend());\n}`,
    ...(hasStreams ? [streams] : []),
  ].join("\n\n");
}

function declarations(algorithm: Algorithm): string[] {
  const { mode, tagBytes } = algorithm;
  const prefix = prefixOf(algorithm);
  const sizes = Object.entries({ KEY: 16, NONCE: nonceBytes(algorithm), TAG: tagBytes });
  return [
    sizes.map(([of, bytes]) => `#define ${prefix.toUpperCase()}_${of}_BYTES ${bytes}`).join("\n"),
    ...["key", "state"].map(
      (kind) => `typedef struct {\n    lwc_${mode}_${kind} ${mode};\n} ${prefix}_${kind};`,
    ),
    ...entriesOf(algorithm).map(
      ({ result, name, parameters }) =>
        `${signature(`${result === "lwc_status" ? "LWC_MUST_USE " : ""}${result} ${name}`, parameters)};`,
    ),
  ];
}

function header(name: string, comment: readonly string[]): string {
  const members = ALGORITHMS.filter((algorithm) => algorithm.header === name);
  const guard = `LWC_${name.toUpperCase()}_H`;
  return [
    `/* ${comment.join("\n * ").replaceAll(" \n", "\n")}\n */\n#ifndef ${guard}\n#define ${guard}`,
    [...new Set(members.map(({ mode }) => `#include <lwc/${mode}.h>`))].join("\n"),
    "LWC_BEGIN_API",
    ...members.flatMap(declarations),
    "LWC_END_API",
    "#endif",
  ].join("\n\n");
}

function nistHeader(algorithm: Algorithm): string {
  const { title, nistName, tagBytes } = algorithm;
  return `/* ${title}${nistName ? `, which NIST and SUPERCOP know as ${nistName}` : ""}. */
#define CRYPTO_KEYBYTES 16
#define CRYPTO_NSECBYTES 0
#define CRYPTO_NPUBBYTES ${nonceBytes(algorithm)}
#define CRYPTO_ABYTES ${tagBytes}
#define CRYPTO_NOOVERLAP 1

#define LWC_NIST_RUN ${prefixOf(algorithm)}_run_nist`;
}

export function entryFiles(): Record<string, string> {
  return Object.fromEntries([
    ...ALGORITHMS.map((each) => [`src/entries/${identifier(each.name)}_entries.c`, source(each)]),
    ...ALGORITHMS.map((each) => [`nist/${each.name}/api.h`, nistHeader(each)]),
    ...Object.entries(HEADERS).map(([name, comment]) => [
      `include/lwc/${name}.h`,
      header(name, comment),
    ]),
  ]);
}
