/** What the package makes in Node, for app/applications.js to repeat or open elsewhere. */
import * as lwc from "../../dist/index.js";
import { createKeyring, deriveKeySync } from "../../dist/keyring.js";
import { createPassphraseKey } from "../../dist/passphrase.js";
import { encryptStream } from "../../dist/stream.js";
import { listOf } from "../support/keyring-vectors.js";
import { HAS_VECTORS } from "../support/settings.js";
import { counting, hex } from "./app/answers.js";
import { hashesOf, PASSPHRASE, TEXT, through } from "./app/samples.js";

const [secret, associatedData, plaintext] = [32, 9, 600].map(counting);
const chunkSize = 256;

async function envelopesOf(aead) {
  const algorithms = [aead];
  const locks = [
    [await createKeyring({ keys: { 7: secret }, primary: 7, algorithms }), { keyId: 7 }],
    [await createPassphraseKey(PASSPHRASE, { cost: 10, algorithms }), { passphrase: PASSPHRASE }],
  ];
  const envelopes = [];
  for (const [key, lock] of locks) {
    const bodies = {
      message: await key.seal(plaintext, { associatedData }),
      stream: await through(key.encryptStream({ associatedData, chunkSize }), plaintext),
    };
    for (const [body, envelope] of Object.entries(bodies)) {
      const bytes = Object.entries({ secret, associatedData, plaintext, envelope });
      const fields = Object.fromEntries(bytes.map(([name, value]) => [name, hex(value)]));
      envelopes.push({ algorithm: aead.name, body, ...lock, ...fields });
    }
  }
  return envelopes;
}

const further = (name: string) => (HAS_VECTORS ? listOf(name) : []);
const ring = await createKeyring({ keys: { 7: secret }, primary: 7 });
const key = await lwc.delirium.importKey(counting(16));

/** The first two lists are laid out as in keyring.json of LWC_VECTORS, and include it. */
export const KNOWN = {
  deriveKey: [
    {
      secret: hex(secret),
      context: TEXT,
      length: 40,
      key: hex(deriveKeySync(secret, TEXT, { length: 40 })),
    },
    ...further("deriveKey"),
  ],
  envelopes: [...(await envelopesOf(lwc.delirium)), ...further("envelopes")],
  tenantText: ring.derive("tenant").sealTextSync(TEXT, { associatedData: "row 1" }),
  stream: hex(await through(encryptStream(key, { chunkSize }), plaintext)),
};

const bodiesOf = (hasPassphrase: boolean) =>
  KNOWN.envelopes
    .filter(({ passphrase }) => Boolean(passphrase) === hasPassphrase)
    .map(({ plaintext }) => plaintext);
const hashes = await hashesOf(lwc);

/** What app/applications.js must report for an entry whose fastest back end is `backend`. */
export const applicationsOn = (backend: string) => ({
  importKeySync: [backend, hex(key.encryptSync(counting(12), plaintext))],
  "Ascon's hashes": hashes,
  deriveKey: KNOWN.deriveKey.map(({ key }) => [key, key]),
  "a keyring's envelopes from Node": bodiesOf(false),
  "a passphrase's envelopes from Node": bodiesOf(true),
  "a keyring's text": [backend, 7, TEXT, TEXT, TEXT, "WRONG_KEY", "AUTHENTICATION_FAILED"],
  "a passphrase's text": [backend, TEXT, "WRONG_KEY"],
  "streams in envelopes": Array(2).fill([hex(plaintext), "TRUNCATED"]),
  openStream: [600, hex(plaintext.subarray(200, 520)), hex(plaintext.subarray(250))],
});
