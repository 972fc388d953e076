/** Ascon-AEAD128's options: their typed functions, and their rows in a module and in the add-on. */
import { type CFunction, definition } from "./c-text.js";

/** The name of the module, and of the add-on's family. They are apart, since their keys are longer. */
export const ASCON_OPTIONS = "ascon_options";

const PREFIX = "lwc_ascon_options";
const KEY = `const ${PREFIX}_key *key`;
const STATE = `${PREFIX}_state *state`;
const NONCE = "const uint8_t nonce[LWC_ASCON_OPTIONS_NONCE_BYTES]";

const bytes = (name: string): string[] => [`const uint8_t *${name}`, `size_t ${name}_len`];

function wiping(name: string, parameters: string[], call: string): CFunction {
  return { result: "lwc_status", name: `${PREFIX}_${name}`, parameters, call, wipes: true };
}

function functionsFor(verb: string, input: string, output: string, length: string): CFunction[] {
  const direction = `LWC_${verb.toUpperCase()}`;
  return [
    {
      result: "size_t",
      name: `${PREFIX}_${output}_len`,
      parameters: [`size_t ${input}_len`, KEY],
      call: `key->instance ? ${length}(${input}_len, key->instance->tag_bytes) : 0`,
    },
    wiping(
      verb,
      ["uint8_t *out", ...bytes(input), ...bytes("ad"), NONCE, KEY],
      `lwc_options_run_many(&(lwc_message){out, ${input}, ${input}_len, ad, ad_len, nonce, key, LWC_OK}, 1, ${direction})`,
    ),
    wiping(
      `${verb}_many`,
      ["lwc_message *messages", "size_t count"],
      `lwc_options_run_many(messages, count, ${direction})`,
    ),
  ];
}

const FUNCTIONS: readonly CFunction[] = [
  {
    result: "lwc_status",
    name: `${PREFIX}_key_init`,
    parameters: [`${PREFIX}_key *key`, ...bytes("raw"), "size_t tag_len"],
    call: "lwc_options_key_init(key, raw, raw_len, tag_len, lwc_choose_duplex_ladder(LWC_ASCON_LADDERS))",
    wipes: true,
  },
  ...functionsFor("encrypt", "message", "ciphertext", "lwc_length_with_tag"),
  ...functionsFor("decrypt", "ciphertext", "message", "lwc_length_without_tag"),
  wiping("encrypt_start", [STATE, NONCE, KEY], "lwc_options_encrypt_start(state, nonce, key)"),
  wiping("encrypt_ad", [STATE, ...bytes("ad")], "lwc_sponge_add_ad(&state->sponge, ad, ad_len)"),
  wiping(
    "encrypt_update",
    [STATE, "uint8_t *out", ...bytes("message")],
    "lwc_sponge_encrypt_update(&state->sponge, out, message, message_len)",
  ),
  wiping("encrypt_finish", [STATE, "uint8_t *tag"], "lwc_options_encrypt_finish(state, tag)"),
];

/** In the order of `lwc_options_instances`, on which ts/aead/ascon-options.ts relies too. */
const ROWS = Array.from(
  { length: 2 * 13 },
  (_, row) =>
    `    {&lwc_options_record, &lwc_options_instances[${row}], LWC_ASCON_LADDERS, NULL, 16, ${4 + (row % 13)}},`,
).join("\n");

export function asconOptionsFiles(): Record<string, string> {
  return {
    [`src/generated/${ASCON_OPTIONS}_api.c`]: [
      '#include "../sponge/options.h"',
      ...FUNCTIONS.map(definition),
    ].join("\n\n"),
    [`../wasm/generated/${ASCON_OPTIONS}_table.c`]: `#include "sponge/options.h"\n#include "window.h"\n\nconst lwc_aead aeads[] = {\n${ROWS}\n};`,
    [`node/generated/${ASCON_OPTIONS}_rows.inc`]: ROWS,
  };
}
