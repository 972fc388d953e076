import { createKeyTable } from "elephant-lwc/packed";
import { describe } from "vitest";
import { columnOf, itemsIn } from "../support/columns.js";
import { testConformance } from "../support/conformance.js";
import { BACKENDS, JS_BACKENDS, nullIfForged, traced } from "../support/library.js";
import { FASTEST } from "../support/settings.js";

describe.each([...BACKENDS, ...JS_BACKENDS])(
  "$name on $backend",
  ({ aead, name, backend, file }) => {
    async function each(cases, call) {
      const keys = await Promise.all(cases.map(({ key }) => aead.importKey(key, { backend })));
      return traced(file, () =>
        Promise.all(cases.map((inputs, i) => call(keys[i], inputs).catch(nullIfForged))),
      );
    }

    async function together(cases, method: string, field: string) {
      const items = await Promise.all(
        cases.map(async (inputs) => ({
          key: await aead.importKey(inputs.key, { backend }),
          nonce: inputs.nonce,
          data: inputs[field],
          associatedData: inputs.ad,
        })),
      );
      return traced(file, () => aead[method](items));
    }

    async function packed(cases, method: string, field: string) {
      const table = await createKeyTable(aead, { capacity: cases.length, backend });
      for (const [i, { key }] of cases.entries()) table.set(i, key);
      const nonces = Buffer.concat(cases.map(({ nonce }) => nonce));
      const packets = {
        ...columnOf(cases.map((inputs) => inputs[field])),
        keyIndex: Uint32Array.from(cases.keys()),
        associatedData: columnOf(cases.map(({ ad }) => ad)),
      };
      return traced(file, async () => itemsIn(await table[method](nonces, packets)));
    }

    // Below the columns it is the engine of encryptMany, which the other back ends go through.
    if (backend === FASTEST)
      describe("packed", () => {
        testConformance({
          name,
          backend,
          isBatched: true,
          sharesMode: !["delirium", "xoodyak", "sundae-gift-96"].includes(name),
          encrypt: (cases) => packed(cases, "encrypt", "message"),
          decrypt: (cases) => packed(cases, "decryptSync", "ciphertext"),
        });
      });

    describe("encryptMany", () => {
      testConformance({
        name,
        backend,
        isBatched: true,
        sharesMode: backend !== FASTEST,
        encrypt: (cases) => together(cases, "encryptMany", "message"),
        decrypt: (cases) => together(cases, "decryptMany", "ciphertext"),
      });
    });

    describe.each(backend === FASTEST ? ["", "Sync"] : [""])("encrypt%s", (form) => {
      testConformance({
        name,
        backend,
        sharesMode: backend !== FASTEST || form === "Sync",
        encrypt: (cases) =>
          each(cases, async (key, { nonce, message, ad }) =>
            key[`encrypt${form}`](nonce, message, { associatedData: ad }),
          ),
        decrypt: (cases) =>
          each(cases, async (key, { nonce, ciphertext, ad }) =>
            key[`decrypt${form}`](nonce, ciphertext, { associatedData: ad }),
          ),
      });
    });
  },
);
