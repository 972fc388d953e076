/**
 * Every AEAD has the same typed functions, each a line that calls its mode. This writes them,
 * the NIST interface's api.h, and the headers that add nothing to another's contracts.
 */
import { ALGORITHMS, type Algorithm, HEADERS } from "../algorithms.js";
import { type CFunction, declaration, definition, header, sizes, wrappers } from "./c-text.js";

const identifier = (name: string): string => name.replaceAll("-", "_");
const prefixOf = ({ name }: Algorithm): string => `lwc_${identifier(name)}`;
const isOnline = ({ block }: Algorithm): boolean => block?.mode !== "sundae";

/** Elephant's queue wipes the stack itself, and so does a sponge's `key_init`. */
function wipes({ mode }: Algorithm, name: string): boolean {
  if (name.endsWith("_len")) return false;
  if (mode === "elephant") return name === "encrypt_start";
  return mode === "block" || name !== "key_init";
}

const LADDER_TYPES = { elephant: "ladder", sponge: "duplex_ladder", block: "cipher_ladder" };

/** Where its functions find their ladder, and for a block-cipher mode its instance too. */
function preamble(algorithm: Algorithm): string {
  const { mode, kernelsOf, block, nonceBytes } = algorithm;
  const ladder = `static const lwc_${LADDER_TYPES[mode]} *ladder(void) {
    return lwc_choose_${LADDER_TYPES[mode]}(LWC_${kernelsOf.toUpperCase()}_LADDERS);\n}`;
  if (block === undefined) return ladder;
  return `static const lwc_block_instance ${prefixOf(algorithm)}_instance = {
    .mode = &lwc_${block.mode}, .nonce_bytes = ${nonceBytes}, .run_blocks = ${block.runBlocks}};

${ladder}`;
}

function functionsOf(algorithm: Algorithm): CFunction[] {
  const { mode, block } = algorithm;
  const prefix = prefixOf(algorithm);
  const size = (of: string): string => `${prefix.toUpperCase()}_${of}_BYTES`;
  const [key, state] = [`const ${prefix}_key *key`, `${prefix}_state *state`];
  const nonce = `const uint8_t ${algorithm.nonceBytes > 0 ? `nonce[${size("NONCE")}]` : "*nonce"}`;
  const bytes = (name: string): string[] => [`const uint8_t *${name}`, `size_t ${name}_len`];
  const typed = (
    result: CFunction["result"],
    name: string,
    parameters: string[],
    call: string,
  ): CFunction => ({
    result,
    name: `${prefix}_${name}`,
    parameters,
    call,
    wipes: wipes(algorithm, name),
  });
  const whole = (verb: string, input: string): CFunction =>
    typed(
      "lwc_status",
      verb,
      ["uint8_t *out", ...bytes(input), ...bytes("ad"), nonce, key],
      `lwc_${mode}_${verb}(out, ${input}, ${input}_len, ad, ad_len, nonce, &key->${mode})`,
    );
  const many = (verb: string): CFunction =>
    typed(
      "lwc_status",
      `${verb}_many`,
      ["lwc_message *messages", "size_t count"],
      `lwc_${mode}_run_many(messages, count, &${prefix}_instance, LWC_${verb.toUpperCase()})`,
    );
  const step = (name: string, parameters: string[], callee: string, args: string): CFunction =>
    typed(
      "lwc_status",
      name,
      [state, ...parameters],
      `lwc_${mode}_${callee}(&state->${mode}, ${args})`,
    );
  const length = (name: string, from: string, fixed: string): CFunction =>
    typed(
      "size_t",
      name,
      [`size_t ${from}`],
      block
        ? `lwc_block_${name}(&${prefix}_instance, ${from})`
        : `${fixed}(${from}, ${size("TAG")})`,
    );
  // COLM writes more or less than it is given, and says how much.
  const [out, outArgs] = block
    ? [["uint8_t *out", "size_t *out_len"], "out, out_len"]
    : [["uint8_t *out"], "out"];
  const incremental = [
    step("encrypt_start", [nonce, key], "encrypt_start", `nonce, &key->${mode}`),
    step("encrypt_ad", bytes("ad"), "add_ad", "ad, ad_len"),
    step(
      "encrypt_update",
      [...out, ...bytes("message")],
      "encrypt_update",
      `${outArgs}, message, message_len`,
    ),
    step(
      "encrypt_finish",
      block ? out : [`uint8_t tag[${size("TAG")}]`],
      "encrypt_finish",
      block ? outArgs : "tag",
    ),
  ];
  return [
    typed(
      "void",
      "key_init",
      [`${prefix}_key *key`, `const uint8_t raw[${size("KEY")}]`],
      `lwc_${mode}_key_init(&key->${mode}, raw, &${prefix}_instance, ladder())`,
    ),
    length("ciphertext_len", "message_len", "lwc_length_with_tag"),
    length("message_len", "ciphertext_len", "lwc_length_without_tag"),
    whole("encrypt", "message"),
    whole("decrypt", "ciphertext"),
    many("encrypt"),
    many("decrypt"),
    ...(isOnline(algorithm) ? incremental : []),
  ];
}

function source(algorithm: Algorithm): string {
  const { name, mode, block, streamId } = algorithm;
  const prefix = prefixOf(algorithm);
  const internal = (name: string, parameters: string[], call: string): string =>
    definition({
      result: "lwc_status",
      name,
      parameters: [...parameters, "lwc_direction direction"],
      call,
      wipes: wipes(algorithm, name),
    });
  const streams = `static ${internal("run_many", ["lwc_message *messages", "size_t count"], `lwc_${mode}_run_many(messages, count, &${prefix}_instance, direction)`)}

const lwc_stream_algorithm lwc_stream_${identifier(name)} = {
    LWC_STREAM_${identifier(name).toUpperCase()}, ${prefix.toUpperCase()}_TAG_BYTES, lwc_${mode}_subkey_init, run_many};

const lwc_envelope_algorithm lwc_envelope_${identifier(name)} = {
    LWC_STREAM_${identifier(name).toUpperCase()}, ${prefix.toUpperCase()}_TAG_BYTES, ${prefix}_run_nist};`;
  return [
    `#include <lwc/${algorithm.header}.h>`,
    `#include "../${mode}/${block?.mode ?? "mode"}.h"${streamId ? '\n#include "../keyring/envelope.h"\n#include "../stream/format.h"' : ""}`,
    preamble(algorithm),
    ...functionsOf(algorithm).map(definition),
    internal(
      `${prefix}_run_nist`,
      ["lwc_message message"],
      `lwc_${mode}_run_raw(message, direction, &${prefix}_instance, ladder())`,
    ),
    ...(streamId ? [streams] : []),
  ].join("\n\n");
}

function declarations(algorithm: Algorithm): string[] {
  const { mode, nonceBytes, tagBytes } = algorithm;
  const prefix = prefixOf(algorithm);
  return [
    sizes(prefix, { KEY: 16, NONCE: nonceBytes, TAG: tagBytes }),
    ...wrappers(prefix, mode, isOnline(algorithm) ? ["key", "state"] : ["key"]),
    ...functionsOf(algorithm).map(declaration),
  ];
}

function headerOf(name: string, opening: readonly string[]): string {
  const members = ALGORITHMS.filter((algorithm) => algorithm.header === name);
  const includes = [
    ...members.map(({ mode }) => mode),
    ...(name === "research" ? ["ciphers"] : []),
  ];
  return header(name, opening, includes, members.flatMap(declarations));
}

function nistHeader(algorithm: Algorithm): string {
  const { title, nistName, nonceBytes, tagBytes, block } = algorithm;
  const limit =
    "/* A harness needs a bound: 32 intermediate tags. Over 67,056 bytes are refused. */\n";
  return `/* ${title}${nistName ? `, which NIST and SUPERCOP know as ${nistName}` : ""}. */
#define CRYPTO_KEYBYTES 16
#define CRYPTO_NSECBYTES 0
#define CRYPTO_NPUBBYTES ${nonceBytes}
${block?.runBlocks ? limit : ""}#define CRYPTO_ABYTES ${block?.runBlocks ? 33 * tagBytes : tagBytes}
#define CRYPTO_NOOVERLAP 1

#define LWC_NIST(function) ${prefixOf(algorithm)}_##function`;
}

export function aeadFiles(): Record<string, string> {
  return Object.fromEntries([
    ...ALGORITHMS.map((each) => [`src/generated/${identifier(each.name)}_api.c`, source(each)]),
    ...ALGORITHMS.map((each) => [`nist/${each.name}/api.h`, nistHeader(each)]),
    ...Object.entries(HEADERS).map(([name, comment]) => [
      `include/lwc/${name}.h`,
      headerOf(name, comment),
    ]),
  ]);
}
