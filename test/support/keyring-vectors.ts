/** keyring.json of LWC_VECTORS, as the model's arguments and what they must give. */
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** As it is in the file. */
export function listOf(name: string) {
  const file = JSON.parse(readFileSync(join(process.env.LWC_VECTORS, "keyring.json"), "utf8"));
  if (!(file[name]?.length > 0)) throw new Error(`keyring.json in LWC_VECTORS has no ${name}.`);
  return file[name];
}

const bytesOf = (text: string) => new Uint8Array(Buffer.from(text, "hex"));

export function derivationVectors() {
  return listOf("deriveKey").map(({ secret, context, length, key }) => ({
    secret: bytesOf(secret),
    context: new TextEncoder().encode(context),
    length,
    expected: bytesOf(key),
  }));
}

/** The salts, the cost and the size of chunks are given only inside each envelope. */
export function envelopeVectors() {
  return listOf("envelopes").map(({ algorithm, body, keyId, passphrase, ...inHex }) => {
    const expected = bytesOf(inHex.envelope);
    const stream = expected.subarray(64);
    return {
      algorithm,
      ...(passphrase
        ? { secret: passphrase, cost: expected[4] }
        : { secret: bytesOf(inHex.secret), keyId }),
      salt: expected.slice(8, 32),
      plaintext: bytesOf(inHex.plaintext),
      associatedData: bytesOf(inHex.associatedData),
      ...(body === "stream" && {
        stream: { salt: stream.slice(12, 36), chunkSize: 2 ** stream[10] },
      }),
      expected,
    };
  });
}
