/**
 * What an application does with keys, on the algorithms of one entry. `known` is from known.ts.
 * It uses nothing but the language, and what the library itself asks for.
 */
import { createKeyring, deriveKey, deriveKeySync, readEnvelope } from "elephant-lwc/keyring";
import { createPassphraseKey } from "elephant-lwc/passphrase";
import { openStream } from "elephant-lwc/stream";
import { counting, hex } from "./answers.js";
import { bytesOf, fromHex, hashesOf, PASSPHRASE, TEXT, through } from "./samples.js";

const codeOf = (pending) => pending.catch(({ code }) => code);

const ringOf = ({ delirium }) =>
  createKeyring({ keys: { 7: counting(32) }, primary: 7, algorithms: [delirium] });
const passphraseKeyOf = ({ delirium }, passphrase = PASSPHRASE) =>
  createPassphraseKey(passphrase, { cost: 10, algorithms: [delirium] });

async function openEach(library, envelopes, keyFor) {
  const opened = [];
  for (const known of envelopes) {
    const algorithms = Object.values(library).filter(({ name }) => name === known.algorithm);
    const key = await keyFor(known, algorithms);
    const [envelope, associatedData] = [known.envelope, known.associatedData].map(fromHex);
    const file = known.body === "stream" && (await key.openStream(envelope, { associatedData }));
    opened.push(
      hex(await (file ? file.read(0, file.size) : key.open(envelope, { associatedData }))),
    );
  }
  return opened;
}

export const APPLICATIONS = {
  /** It comes first, when nothing has been loaded. */
  importKeySync({ delirium }) {
    const key = delirium.importKeySync(counting(16));
    return [key.backend, hex(key.encryptSync(counting(12), counting(600)))];
  },

  "Ascon's hashes": hashesOf,

  deriveKey: ({ delirium }, known) =>
    Promise.all(
      known.deriveKey.map(async ({ secret, context, length }) => {
        const backend = delirium.backends.includes("js") ? "js" : undefined;
        const inputs = [fromHex(secret), context, { length, backend }];
        return [deriveKeySync(...inputs), await deriveKey(...inputs)].map(hex);
      }),
    ),

  "a keyring's envelopes from Node": (library, { envelopes }) =>
    openEach(
      library,
      envelopes.filter(({ keyId }) => keyId),
      ({ keyId, secret }, algorithms) =>
        createKeyring({ keys: { [keyId]: fromHex(secret) }, primary: keyId, algorithms }),
    ),

  "a passphrase's envelopes from Node": (library, { envelopes }) =>
    openEach(
      library,
      envelopes.filter(({ passphrase }) => passphrase),
      ({ passphrase }, algorithms) => createPassphraseKey(passphrase, { algorithms }),
    ),

  async "a keyring's text"(library, { tenantText }) {
    const ring = await ringOf(library);
    const [tenant, options] = [ring.derive("tenant"), { associatedData: "row 1" }];
    return [
      ring.backend,
      readEnvelope(tenantText).keyId,
      tenant.openTextSync(tenantText, options),
      await ring.openText(ring.sealTextSync(TEXT)),
      tenant.openTextSync(await tenant.sealText(TEXT)),
      await codeOf(ring.openText(tenantText, options)),
      await codeOf(tenant.openText(tenantText, { associatedData: "row 2" })),
    ];
  },

  async "a passphrase's text"(library) {
    const text = await (await passphraseKeyOf(library)).sealText(TEXT);
    const decomposed = await passphraseKeyOf(library, "Cre\u0300me bru\u0302le\u0301e");
    const wrong = await passphraseKeyOf(library, "Creme brulee");
    return [
      decomposed.backend,
      await decomposed.openText(text),
      await codeOf(wrong.openText(text)),
    ];
  },

  "streams in envelopes": (library) =>
    Promise.all(
      [ringOf, passphraseKeyOf].map(async (keyOf) => {
        const key = await keyOf(library);
        const stream = await through(key.encryptStream({ chunkSize: 256 }), counting(600));
        return [
          hex(await through(key.decryptStream(), stream)),
          await codeOf(through(key.decryptStream(), stream.subarray(0, 40))),
        ];
      }),
    ),

  async openStream({ delirium }, { stream }) {
    const file = await openStream(await delirium.importKey(counting(16)), fromHex(stream));
    return [file.size, hex(await file.read(200, 520)), hex(await bytesOf(file.stream(250)))];
  },
};

export async function checkApplications(library, known) {
  const report = {};
  for (const [name, run] of Object.entries(APPLICATIONS)) report[name] = await run(library, known);
  return report;
}
