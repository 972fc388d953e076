/** LightMAC's typed functions for each cipher, and their header. */
import {
  type CFunction,
  comment,
  declaration,
  definition,
  header,
  sizes,
  wrappers,
} from "./c-text.js";

const CIPHERS = ["aes", "gift"];

const OPENING = [
  "LightMAC over AES-128 or GIFT-128: a parallel MAC that needs no nonce. The counter's 8 bytes, and",
  "GIFT's sliced order, are this project's own conventions.",
  "",
  "The key's two halves must be independent, as those of 32 random bytes are. For all functions:",
  "",
  "  - Any alignment works, and an empty message may be NULL.",
  "  - A wiped key or a finished state gives LWC_ERR_STATE.",
  "  - Lengths and the verdict are public. Branches and addresses depend on nothing else.",
  "",
  "The functions for GIFT have the contracts of those for AES.",
];

const CONTRACTS: Readonly<Record<string, string>> = {
  key_init: "Threads may share the expanded key. End it with lwc_wipe.",
  verify: "Compares in constant time. LWC_ERR_AUTH if the tag is wrong.",
  start: "A message in pieces. The state keeps its own copy of the key; lwc_wipe abandons it.",
  finish: "Writes the tag of all the pieces, and wipes the state.",
  finish_verify: "The same, but compares as verify does.",
};

function functionsOf(cipher: string): CFunction[] {
  const prefix = `lwc_lightmac_${cipher}`;
  const tag = `uint8_t tag[${prefix.toUpperCase()}_TAG_BYTES]`;
  const [key, state] = [`${prefix}_key *key`, `${prefix}_state *state`];
  const message = ["const uint8_t *message", "size_t message_len"];
  const typed = (verb: string, parameters: string[], args: string): CFunction => ({
    result: verb === "key_init" ? "void" : "lwc_status",
    name: `${prefix}_${verb}`,
    parameters,
    call: `lwc_lightmac_${verb}(${args.replace(/key|state/g, "&$&->lightmac")})`,
    wipes: true,
  });
  return [
    typed(
      "key_init",
      [key, `const uint8_t raw[${prefix.toUpperCase()}_KEY_BYTES]`],
      `key, raw, lwc_choose_cipher_ladder(LWC_${cipher.toUpperCase()}_LADDERS)`,
    ),
    typed("sign", [tag, ...message, `const ${key}`], "tag, message, message_len, key"),
    typed("verify", [`const ${tag}`, ...message, `const ${key}`], "tag, message, message_len, key"),
    typed("start", [state, `const ${key}`], "state, key"),
    typed("update", [state, ...message], "state, message, message_len"),
    typed("finish", [state, tag], "state, tag"),
    typed("finish_verify", [state, `const ${tag}`], "state, tag"),
  ];
}

function declarations(cipher: string): string[] {
  const prefix = `lwc_lightmac_${cipher}`;
  const described = functionsOf(cipher).map((each) => {
    const contract = CONTRACTS[each.name.replace("lwc_lightmac_aes_", "")];
    return `${contract ? `${comment([contract])}\n` : ""}${declaration(each)}`;
  });
  return [
    sizes(prefix, { KEY: 32, TAG: 16 }),
    ...wrappers(prefix, "lightmac", ["key", "state"]),
    ...described,
  ];
}

export function macFiles(): Record<string, string> {
  const includes = ["#include <lwc/lightmac.h>", '#include "../block/lightmac.h"'];
  return {
    "include/lwc/lightmac.h": header("lightmac", OPENING, ["block"], CIPHERS.flatMap(declarations)),
    "src/generated/lightmac_api.c": [
      ...includes,
      ...CIPHERS.flatMap(functionsOf).map(definition),
    ].join("\n\n"),
  };
}
