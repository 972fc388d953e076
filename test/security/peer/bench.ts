/** `npm run bench:java -- [--rounds N] [--milliseconds N]`: Bouncy Castle and this package, in turns. */
import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import type { Aead, AeadKey } from "elephant-lwc";
import { JAR, type Job, type Peer, SHARED_AEADS, startPeer } from "./peer.js";

const SIZES: readonly number[] = [64, 65536];
const WARM_UP_ROUNDS = 4;

/** Count 1 of the designers' answer files. Ascon's nonce counts from 16, the others' from 0. */
const KNOWN_ANSWERS: Readonly<Record<string, string>> = {
  dumbo: "6655b717736adff3",
  jumbo: "1407ef22639e4ae1",
  delirium: "48bf257607d09ebe1c0e108b91058877",
  xoodyak: "4968dc9c714b06a98d1905c6447b4939",
  "ascon-aead128": "4f9c278211bec9316bf68f46ee8b2ec6",
};

const { values } = parseArgs({
  options: {
    rounds: { type: "string", default: "7" },
    milliseconds: { type: "string", default: "250" },
  },
});
if (!Object.values(values).every((value) => /^[1-9]\d*$/.test(value))) {
  console.error("Usage: npm run bench:java -- [--rounds N] [--milliseconds N]");
  process.exit(2);
}
const [rounds, milliseconds] = [Number(values.rounds), Number(values.milliseconds)];

function counting(length: number, first = 0): Uint8Array {
  return Uint8Array.from({ length }, (_, i) => first + i);
}

function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;
}

/** Both must give the same bytes, and `expected` if there is one. */
async function check(peer: Peer, key: AeadKey, job: Job, expected?: string): Promise<void> {
  const ours = Buffer.from(key.encryptSync(job.nonce, job.text)).toString("hex");
  const theirs = Buffer.from((await peer.run("encrypt", job)) ?? []).toString("hex");
  if (ours !== theirs || ours !== (expected ?? ours))
    throw new Error(`${job.algorithm} gave a wrong answer for ${job.text.length} bytes.`);
}

/** The loop of Peer.java: a new nonce and a new output for every message. */
function nanosecondsEach(key: AeadKey, job: Job): number {
  const nonce = job.nonce.slice();
  const start = performance.now();
  let calls = 0;
  let elapsed = 0;
  while (elapsed < milliseconds) {
    for (let left = 1 + (calls >> 3); left > 0; left--, calls++) {
      nonce[0] = calls;
      key.encryptSync(nonce, job.text);
    }
    elapsed = performance.now() - start;
  }
  return (1e6 * elapsed) / calls;
}

async function race(peer: Peer, aead: Aead): Promise<void> {
  const empty: Job = {
    algorithm: aead.name,
    key: counting(aead.keyLength),
    nonce: counting(aead.nonceLength, aead.name === "ascon-aead128" ? 16 : 0),
    ad: new Uint8Array(),
    text: new Uint8Array(),
  };
  const key = await aead.importKey(empty.key);
  await check(peer, key, empty, KNOWN_ANSWERS[aead.name]);
  for (const size of SIZES) {
    const job: Job = { ...empty, text: randomBytes(size) };
    await check(peer, key, job);
    const turns: { ours: number; theirs: number }[] = [];
    for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
      const theirs = await peer.nanosecondsEach(job, milliseconds);
      const ours = nanosecondsEach(key, job);
      if (round >= 0) turns.push({ ours, theirs });
    }
    const speeds = (["ours", "theirs"] as const).map((side) =>
      ((1e3 * size) / median(turns.map((turn) => turn[side]))).toPrecision(4),
    );
    const ratios = turns.map(({ ours, theirs }) => theirs / ours);
    const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
    printRow([aead.name, String(size), ...speeds, median(ratios).toFixed(2), range]);
  }
}

function printRow([name = "", ...cells]: readonly string[]): void {
  console.log(name.padEnd(14) + cells.map((cell) => cell.padStart(20)).join(""));
}

const peer = startPeer();
try {
  console.log(`encryptSync on Node ${process.versions.node}, against ${basename(JAR)}`);
  console.log(`Medians of ${rounds} turns of ${milliseconds} ms. Above 1, this package is faster.`);
  console.log("Bouncy Castle takes the key with every nonce; this package expands it once.\n");
  printRow(["algorithm", "bytes", "ours, MB/s", "theirs, MB/s", "ratio", "range"]);
  for (const aead of SHARED_AEADS) await race(peer, aead);
} finally {
  peer.close();
}
