/** Runs in every runtime, and reports digests for the tests to judge. */
import { decryptRange, decryptStream, encryptStream } from "elephant-lwc/stream";

const counting = (length) => Uint8Array.from({ length }, (_, i) => i);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const sha256 = async (bytes) => hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));

/** NIST's answer file, from every pair of lengths up to 32. */
async function answerFile(encryptAll, key, { name, nonceLength }) {
  const from = (start, length) =>
    counting(length).map((i) => i + (name === "ascon-aead128" ? start : 0));
  const items = Array.from({ length: 33 * 33 }, (_, i) => ({
    key,
    nonce: from(0x10, nonceLength),
    data: from(0x20, Math.floor(i / 33)),
    associatedData: from(0x30, i % 33),
  }));
  const records = (await encryptAll(items)).map((output, i) => {
    const fields = {
      Key: counting(16),
      Nonce: items[i].nonce,
      PT: items[i].data,
      AD: items[i].associatedData,
      CT: output,
    };
    const lines = Object.entries(fields).map(
      ([name, bytes]) => `${name} = ${hex(bytes).toUpperCase()}\n`,
    );
    return `Count = ${i + 1}\n${lines.join("")}\n`;
  });
  return sha256(new TextEncoder().encode(records.join("")));
}

function oneByOne(items) {
  return Promise.all(
    items.map(({ key, nonce, data, associatedData }) =>
      key.encrypt(nonce, data, { associatedData }),
    ),
  );
}

async function throughStream(key, message, pool) {
  const through = (blob, transform) => new Response(blob.stream().pipeThrough(transform)).blob();
  const stream = await through(new Blob([message]), encryptStream(key, { pool }));
  return [
    await (await through(stream, decryptStream(key, { pool }))).arrayBuffer(),
    await decryptRange(key, stream, 0, Infinity),
  ];
}

async function checkMac(mac, backend) {
  return hex(await (await mac.importKey(counting(32), { backend })).sign(counting(4099)));
}

async function checkBackend(aead, backend, pool) {
  const key = await aead.importKey(counting(16), { backend });
  const message = counting(300_000);
  const ciphertext = await key.encrypt(counting(aead.nonceLength), message, { pool });
  const opened = [
    await key.decrypt(counting(aead.nonceLength), ciphertext, { pool }),
    ...(/^(sundae|colm)/.test(aead.name) ? [] : await throughStream(key, message, pool)),
  ];
  return {
    published: [
      await answerFile(oneByOne, key, aead),
      await answerFile((items) => aead.encryptMany(items, { pool }), key, aead),
    ],
    long: await sha256(ciphertext),
    opened: await Promise.all(opened.map(sha256)),
    forged: await key
      .decrypt(counting(aead.nonceLength), ciphertext.subarray(1))
      .catch(({ code }) => code),
  };
}

export async function check(entries, pool) {
  const report = {};
  for (const { xoodyakHash, ...others } of entries) {
    report.hash = hex(await xoodyakHash.digest(counting(17)));
    for (const aead of Object.values(others).filter((value) => "importKey" in value)) {
      for (const backend of aead.backends)
        report[`${aead.name} ${backend}`] = await ("sealMany" in aead ? checkBackend : checkMac)(
          aead,
          backend,
          pool,
        );
    }
  }
  await pool?.close();
  return report;
}

export function failure(error) {
  return { code: error.code, message: String(error.message ?? error) };
}
