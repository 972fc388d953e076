/** Runs in every runtime, and reports digests for the tests to judge. */
import { createKeyTable } from "elephant-lwc/packed";
import { decryptRange, decryptStream, encryptStream } from "elephant-lwc/stream";
import { checkApplications } from "./applications.js";
import known from "./known.js";

const counting = (length) => new Uint8Array(length).map((_, i) => i);
const DIGITS = Array.from(counting(256), (byte) => byte.toString(16).padStart(2, "0"));
const hex = (bytes) => bytes.reduce((text, byte) => text + DIGITS[byte], "");
const sha256 = async (bytes) => hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));

const questionsByName = new Map();

/** Every pair of lengths up to 32, with its lines in NIST's answer file. They are slow to write. */
function questionsOf({ name, nonceLength }) {
  const from = (start, length) =>
    counting(length).map((i) => i + (name === "ascon-aead128" ? start : 0));
  const question = (_, i) => {
    const [nonce, data] = [from(0x10, nonceLength), from(0x20, Math.floor(i / 33))];
    const associatedData = from(0x30, i % 33);
    const lines = Object.entries({
      Key: counting(16),
      Nonce: nonce,
      PT: data,
      AD: associatedData,
    }).map(([name, bytes]) => `${name} = ${hex(bytes).toUpperCase()}\n`);
    return { inputs: { nonce, data, associatedData }, text: `Count = ${i + 1}\n${lines.join("")}` };
  };
  if (!questionsByName.has(name))
    questionsByName.set(name, Array.from({ length: 33 * 33 }, question));
  return questionsByName.get(name);
}

async function answerFile(encryptAll, key, aead) {
  const questions = questionsOf(aead);
  const outputs = await encryptAll(questions.map(({ inputs }) => ({ key, ...inputs })));
  const records = outputs.map(
    (output, i) => `${questions[i].text}CT = ${hex(output).toUpperCase()}\n\n`,
  );
  return sha256(new TextEncoder().encode(records.join("")));
}

function oneByOne(items) {
  return Promise.all(
    items.map(({ key, nonce, data, associatedData }) =>
      key.encrypt(nonce, data, { associatedData }),
    ),
  );
}

function columnOf(items) {
  const offsets = new Uint32Array(items.length + 1);
  for (const [i, { length }] of items.entries()) offsets[i + 1] = offsets[i] + length;
  return { data: Uint8Array.from(items.flatMap((item) => [...item])), offsets };
}

async function packed(aead, backend, items, pool) {
  const table = await createKeyTable(aead, { capacity: 1, backend });
  table.set(0, counting(16));
  const column = (name) => columnOf(items.map((item) => item[name]));
  const keyIndex = new Uint32Array(items.length);
  const packets = { ...column("data"), keyIndex, associatedData: column("associatedData") };
  const { data, offsets } = await table.encrypt(column("nonce").data, packets, { pool });
  return items.map((_, i) => data.subarray(offsets[i], offsets[i + 1]));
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
  // More than the window, two chunks of a stream, and two of a pool's slices.
  const message = counting(160_000);
  const ciphertext = await key.encrypt(counting(aead.nonceLength), message, { pool });
  const opened = [
    await key.decrypt(counting(aead.nonceLength), ciphertext, { pool }),
    ...(/^(sundae|colm)/.test(aead.name) ? [] : await throughStream(key, message, pool)),
  ];
  return {
    published: [
      await answerFile(oneByOne, key, aead),
      await answerFile((items) => aead.encryptMany(items, { pool }), key, aead),
      await answerFile((items) => packed(aead, backend, items, pool), key, aead),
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
  for (const library of entries) {
    const applications = await checkApplications(library, known);
    report[`applications ${library.delirium.backends[0]}`] = applications;
  }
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
