/** Everything that is timed, behind one interface, and checked before it is. */
import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { type Aead, type Backend, delirium, dumbo, jumbo, type Out } from "elephant-lwc";
import sodium from "libsodium-wrappers";

type Call = (nonce: Out, data: Out) => Uint8Array | Promise<Uint8Array | ArrayBuffer>;

export interface Candidate {
  readonly name: string;
  readonly isAsync: boolean;
  readonly encrypt: Call;
  readonly decrypt: Call;
  /** The last 8 bytes of the output for `counting` key, nonce and message. */
  readonly answer: string;
}

/** Long enough to reach the wide kernels and leave a tail. */
export const ANSWER_MESSAGE_BYTES = 4099;

/** Ours come from the model in test/, the peers' from OpenSSL. */
export const ANSWERS = {
  delirium: "214bd612099a1d46",
  dumbo: "376aa9888f6dcd1e",
  jumbo: "93c575aba1b399ef",
  "chacha20-poly1305": "f1748bb0839496fa",
  "aes-128-gcm": "79350db109e932db",
} as const;

export const AEADS: readonly Aead[] = [delirium, dumbo, jumbo];
export const YARDSTICK = "libsodium ChaCha20-Poly1305";

export function counting(length: number): Out {
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = i;
  return bytes;
}

export function fromHex(hex: string): Out {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

export function expectBytes(name: string, actual: Uint8Array | null, expected: Uint8Array): void {
  if (actual?.length !== expected.length || actual.some((byte, i) => byte !== expected[i])) {
    throw new Error(`${name} gave a wrong answer, so it is not timed.`);
  }
}

export async function checked(candidate: Candidate): Promise<Candidate> {
  const message = counting(ANSWER_MESSAGE_BYTES);
  const ciphertext = new Uint8Array(await candidate.encrypt(counting(12), message));
  expectBytes(candidate.name, ciphertext.subarray(-8), fromHex(candidate.answer));
  expectBytes(
    candidate.name,
    new Uint8Array(await candidate.decrypt(counting(12), ciphertext)),
    message,
  );
  return candidate;
}

export async function ours(aead: Aead, backend?: Backend): Promise<Candidate> {
  const key = await aead.importKey(counting(aead.keyLength), { backend });
  return checked({
    name: `${aead.name} ${key.backend}`,
    isAsync: true,
    encrypt: (nonce, data) => key.encrypt(nonce, data),
    decrypt: (nonce, data) => key.decrypt(nonce, data),
    answer: ANSWERS[aead.name as keyof typeof ANSWERS],
  });
}

export function everyBackend(): Promise<Candidate[]> {
  return Promise.all(AEADS.flatMap((aead) => aead.backends.map((backend) => ours(aead, backend))));
}

export async function yardstick(): Promise<Candidate> {
  await sodium.ready;
  const key = counting(32);
  return {
    name: YARDSTICK,
    isAsync: false,
    encrypt: (nonce, data) =>
      sodium.crypto_aead_chacha20poly1305_ietf_encrypt(data, null, null, nonce, key),
    decrypt: (nonce, data) =>
      sodium.crypto_aead_chacha20poly1305_ietf_decrypt(null, data, null, nonce, key),
    answer: ANSWERS["chacha20-poly1305"],
  };
}

function noble(): Candidate {
  const key = counting(32);
  return {
    name: "noble ChaCha20-Poly1305",
    isAsync: false,
    encrypt: (nonce, data) => chacha20poly1305(key, nonce).encrypt(data),
    decrypt: (nonce, data) => chacha20poly1305(key, nonce).decrypt(data),
    answer: ANSWERS["chacha20-poly1305"],
  };
}

async function webCrypto(): Promise<Candidate> {
  const name = "AES-GCM";
  const key = await crypto.subtle.importKey("raw", counting(16), name, false, [
    "encrypt",
    "decrypt",
  ]);
  return {
    name: "WebCrypto AES-128-GCM",
    isAsync: true,
    encrypt: (iv, data) => crypto.subtle.encrypt({ name, iv }, key, data),
    decrypt: (iv, data) => crypto.subtle.decrypt({ name, iv }, key, data),
    answer: ANSWERS["aes-128-gcm"],
  };
}

/** The yardstick comes first. */
export async function peers(): Promise<Candidate[]> {
  return Promise.all([await yardstick(), noble(), await webCrypto()].map(checked));
}
