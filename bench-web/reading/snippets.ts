/**
 * The code that goes with a candidate. Each is a whole module, which a test runs. A result picks
 * one, but none of its text gets in: a stranger's link must not write what a visitor will paste.
 */
import { NOBLE, NODE_CRYPTO, SODIUM_NATIVE, WEB_CRYPTO, YARDSTICK } from "../names.js";
import { ALGORITHMS, partsOf } from "./naming.js";

const MESSAGE = 'const message = new TextEncoder().encode("hello");';
const NONCE = "const nonce = crypto.getRandomValues(new Uint8Array(12)); // New for each message.";

const PEER_CODE: ReadonlyMap<string, string> = new Map([
  [
    YARDSTICK,
    `import sodium from "libsodium-wrappers";

await sodium.ready;
const key = sodium.crypto_aead_chacha20poly1305_ietf_keygen();
${NONCE}
${MESSAGE}
const sealed = sodium.crypto_aead_chacha20poly1305_ietf_encrypt(message, null, null, nonce, key);
const opened = sodium.crypto_aead_chacha20poly1305_ietf_decrypt(null, sealed, null, nonce, key);`,
  ],
  [
    NOBLE,
    `import { chacha20poly1305 } from "@noble/ciphers/chacha.js";

const key = crypto.getRandomValues(new Uint8Array(32));
${NONCE}
${MESSAGE}
const sealed = chacha20poly1305(key, nonce).encrypt(message);
const opened = chacha20poly1305(key, nonce).decrypt(sealed);`,
  ],
  [
    WEB_CRYPTO,
    `const name = "AES-GCM";
const key = await crypto.subtle.generateKey({ name, length: 128 }, true, ["encrypt", "decrypt"]);
${NONCE}
${MESSAGE}
const sealed = await crypto.subtle.encrypt({ name, iv: nonce }, key, message);
const opened = await crypto.subtle.decrypt({ name, iv: nonce }, key, sealed);`,
  ],
  [
    SODIUM_NATIVE,
    `import sodium from "sodium-native";

const key = crypto.getRandomValues(new Uint8Array(32));
${NONCE}
${MESSAGE}
const sealed = new Uint8Array(message.length + 16);
sodium.crypto_aead_chacha20poly1305_ietf_encrypt(sealed, message, null, null, nonce, key);
const opened = new Uint8Array(sealed.length - 16);
sodium.crypto_aead_chacha20poly1305_ietf_decrypt(opened, null, sealed, null, nonce, key);`,
  ],
  [
    NODE_CRYPTO,
    `import { createCipheriv, createDecipheriv } from "node:crypto";

const key = crypto.getRandomValues(new Uint8Array(16));
${NONCE}
${MESSAGE}
const cipher = createCipheriv("aes-128-gcm", key, nonce);
const sealed = Buffer.concat([cipher.update(message), cipher.final()]);
const decipher = createDecipheriv("aes-128-gcm", key, nonce, { authTagLength: 16 });
decipher.setAuthTag(cipher.getAuthTag());
const opened = Buffer.concat([decipher.update(sealed), decipher.final()]);`,
  ],
]);

function withKey(aead: string, calls: string, imports = ""): string {
  return `import { ${aead} } from "elephant-lwc";
${imports}
const secret = ${aead}.generateKey(); // Store this.
const key = await ${aead}.importKey(secret);
${MESSAGE}
${calls}`;
}

function oneMessage(aead: string): string {
  return withKey(
    aead,
    "const sealed = await key.seal(message);\nconst opened = await key.open(sealed);",
  );
}

function packed(aead: string): string {
  return `import { ${aead} } from "elephant-lwc";
import { createKeyTable } from "elephant-lwc/packed";

const table = await createKeyTable(${aead}, { capacity: 2 });
table.set(0, ${aead}.generateKey()); // A key for each sender.
table.set(1, ${aead}.generateKey());

// The packets lie end to end: packet i runs from offsets[i] to offsets[i + 1].
const data = new TextEncoder().encode("hellothere");
const offsets = Uint32Array.of(0, 5, 10);
const keyIndex = Uint32Array.of(0, 1);
const sealed = await table.seal({ data, offsets, keyIndex });
const results = await table.open({ ...sealed, keyIndex });

// Check ok[i] before you use packet i.
const opened = results.ok[0] ? results.data.subarray(results.offsets[0], results.offsets[1]) : null;`;
}

function received(aead: string, calls: string): string {
  return withKey(
    aead,
    `const nonce = crypto.getRandomValues(new Uint8Array(${aead}.nonceLength)); // New for each message.
const data = await key.encrypt(nonce, message);
${calls}`,
  );
}

function batch(aead: string, options = ""): string {
  return `const [opened] = await ${aead}.decryptMany([{ key, nonce, data }]${options}); // null if forged`;
}

const FORM_CODE: ReadonlyMap<string, (aead: string) => string> = new Map([
  ["packed", packed],
  ["decryptMany", (aead) => received(aead, batch(aead))],
  [
    "decryptMany, out",
    (aead) =>
      received(aead, `const out = new Uint8Array(message.length);\n${batch(aead, ", { out }")}`),
  ],
  ["decryptSync", (aead) => received(aead, "const opened = key.decryptSync(nonce, data);")],
]);

export function codeFor(candidate: string): string | undefined {
  const [algorithm, form] = partsOf(candidate);
  const aead = ALGORITHMS.get(algorithm)?.exportName;
  return aead === undefined ? PEER_CODE.get(candidate) : (FORM_CODE.get(form) ?? oneMessage)(aead);
}

/** The work of a pool's trial begins with its algorithm. */
export function poolCodeFor(candidate: string, work: string): string | undefined {
  const aead = ALGORITHMS.get(work.split(",")[0] ?? "")?.exportName;
  if (aead === undefined) return undefined;
  const size = /^pool of ([1-9]\d?)$/.exec(candidate)?.[1];
  if (size === undefined) return oneMessage(aead);
  return withKey(
    aead,
    `const pool = await createPool({ size: ${size} });
const sealed = await key.seal(message, { pool }); // Only a long message is shared out.
const opened = await key.open(sealed, { pool });
await pool.close();`,
    'import { createPool } from "elephant-lwc/pool";\n',
  );
}
