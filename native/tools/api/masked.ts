/** The masked algorithms' typed functions, and their header. */
import { type CFunction, comment, declaration, definition, header } from "./c-text.js";

/** Its mode and its kernel. */
const ALGORITHMS: Readonly<Record<string, readonly [string, string]>> = {
  delirium: ["elephant", "keccak200"],
  dumbo: ["elephant", "spongent160"],
  jumbo: ["elephant", "spongent176"],
  xoodyak: ["sponge", "xoodoo"],
};

const OPENING = [
  "Delirium, Dumbo, Jumbo and Xoodyak on two shares, against first-order power analysis. They give",
  "the bytes of the plain functions. docs/masking.md says what was tested, in simulation only, and",
  "on which processors. The message, the nonce and the associated data are not masked.",
  "",
  "Each function has the contract of its namesake in <lwc/delirium.h>, and also:",
  "",
  "  - It calls `random` once, before all else. If that fails, the result is LWC_ERR_RANDOM and",
  "    nothing has been written, to the key either.",
  "  - It changes the key's shares, so threads must not use one key at the same time.",
  "  - Decryption unmasks neither the expected tag nor, until that has matched, any keystream. So a",
  "    failure writes nothing to `out`, with Xoodyak too, which reads the ciphertext twice.",
];

const SOURCE = `#define LWC_MASKED_SEED_BYTES 32

/* fill(context, seed) writes fresh, secret, uniformly random bytes, and returns whether it could. */
typedef struct {
    bool (*fill)(void *context, uint8_t seed[LWC_MASKED_SEED_BYTES]);
    void *context;
} lwc_random_source;`;

const KEY_CONTRACT = "The key is the XOR of the two shares. One of them must be uniformly random.";

function functionsOf(name: string, [mode, kernel]: readonly [string, string]): CFunction[] {
  const size = (of: string): string => `LWC_${name.toUpperCase()}_${of}_BYTES`;
  const key = `lwc_masked_${name}_key *key`;
  const parameters = mode === "elephant" ? `&lwc_${name}_instance, &lwc_masked_${kernel}, ` : "";
  const typed = (verb: string, own: string[], callee: string, args: string): CFunction => ({
    result: "lwc_status",
    name: `lwc_masked_${name}_${verb}`,
    parameters: [...own, "const lwc_random_source *random"],
    call: `lwc_masked_${mode}_${callee}(\n            ${args}, key->shares, ${parameters}random)`,
    wipes: true,
  });
  const whole = (verb: string, input: string): CFunction =>
    typed(
      verb,
      [
        "uint8_t *out",
        `const uint8_t *${input}`,
        `size_t ${input}_len`,
        "const uint8_t *ad",
        "size_t ad_len",
        `const uint8_t nonce[${size("NONCE")}]`,
        key,
      ],
      "run",
      `&(lwc_message){out, ${input}, ${input}_len, ad, ad_len, nonce, NULL, LWC_OK},\n            LWC_${verb.toUpperCase()}`,
    );
  const shares = [0, 1].map((i) => `const uint8_t share${i}[${size("KEY")}]`);
  return [
    typed("key_init", [key, ...shares], "key_init", "share0, share1"),
    whole("encrypt", "message"),
    whole("decrypt", "ciphertext"),
  ];
}

export function maskedFiles(): Record<string, string> {
  const all = Object.entries(ALGORITHMS);
  const declarations = all.flatMap(([name, traits]) => [
    `typedef struct {\n    lwc_${traits[0]}_key shares[2];\n} lwc_masked_${name}_key;`,
    ...functionsOf(name, traits).map(
      (each, i) => `${i === 0 ? `${comment([KEY_CONTRACT])}\n` : ""}${declaration(each)}`,
    ),
  ]);
  const definitions = all.flatMap(([name, traits]) => functionsOf(name, traits).map(definition));
  const text = header(
    "masked",
    OPENING,
    all.map(([name]) => name),
    [SOURCE, ...declarations],
  );
  return {
    "include/lwc/masked.h": text.replace("#include", "#include <stdbool.h>\n\n#include"),
    "src/generated/masked_api.c": ['#include "../masked/mode.h"', ...definitions].join("\n\n"),
  };
}
