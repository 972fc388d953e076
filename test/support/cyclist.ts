/**
 * What every Cyclist and hash must compute. `run` maps scripts to all that each one outputs. A
 * script has `calls`, and for the object maybe a `key`, `id` and `counter`. A call has an `op`,
 * and an `input` or a `length`. The ops of the hash are "hash", or "update" and then "read".
 */
import fc from "fast-check";
import { expect, test } from "vitest";
import { modelCyclist, modelHash } from "../model/cyclist.js";
import { PROPERTY_RUNS } from "./conformance.js";
import { oncePerRun } from "./once.js";
import { HAS_VECTORS, longVectors } from "./settings.js";
import { answerFile, counting, hex, publishedCases, seededBytes, sha256 } from "./vectors.js";

/** Both from usnistgov/Lightweight-Cryptography-Benchmarking. */
const HASH_DIGEST = "dc12875027d8d2145a6b58c2ffe78a9ff395e8953d6259328d6e66da8ccd44fb";
const ROUND_2_DIGEST = "5562153e851980e7a5f2dc84e0fe61fc0ac88824bf8448d02d3e84b057df594d";

const TAKES_INPUT = ["absorb", "encrypt", "decrypt"];

function seededScript({ seed, keyLength, idLength, counterLength, calls }) {
  const inputs = calls.filter(({ op }) => TAKES_INPUT.includes(op));
  let rest = seededBytes(
    seed,
    inputs.reduce((sum, { length }) => sum + length, keyLength + idLength + counterLength),
  );
  function take(length: number) {
    const taken = rest.subarray(0, length);
    rest = rest.subarray(length);
    return taken;
  }
  return {
    ...(keyLength > 0 && {
      key: take(keyLength),
      id: take(idLength),
      counter: take(counterLength),
    }),
    calls: calls.map(({ op, length }) =>
      TAKES_INPUT.includes(op) ? { op, input: take(length) } : { op, length },
    ),
  };
}

export function modelOutput({ calls, ...options }) {
  const cyclist = modelCyclist(options);
  return Buffer.concat(
    calls.flatMap(({ op, input, length }) => cyclist[op](input ?? length) ?? []),
  );
}

const nearRates = fc
  .tuple(fc.constantFrom(16, 24, 44), fc.nat(4), fc.constantFrom(-1, 0, 0, 1, 7))
  .map(([rate, blocks, by]) => Math.max(0, rate * blocks + by));

function randomScripts(keyLength: number, ops: string[]) {
  const script = fc.record({
    seed: fc.string(),
    keyLength: fc.constant(keyLength),
    idLength: fc.constantFrom(0, 5, 27),
    counterLength: fc.nat(3),
    calls: fc.array(fc.record({ op: fc.constantFrom(...ops), length: nearRates })),
  });
  return fc
    .sample(script, PROPERTY_RUNS)
    .map(({ calls, ...rest }) =>
      seededScript({ ...rest, calls: [...calls, { op: "squeeze", length: 16 }] }),
    );
}

/** Several slices of the WebAssembly window. */
const LONG = 100_001;

export const SCRIPTS = [
  ...randomScripts(0, ["absorb", "squeeze"]),
  ...randomScripts(16, [...TAKES_INPUT, "squeeze", "squeezeKey", "ratchet"]),
  seededScript({
    ...{ seed: "long", keyLength: 43, idLength: 0, counterLength: 0 },
    calls: [...TAKES_INPUT, "squeezeKey", "squeeze"].map((op) => ({ op, length: LONG })),
  }),
];
const scriptDigests = oncePerRun("scripts", () =>
  SCRIPTS.map((script) => sha256(modelOutput(script))),
);

/** The lengths of the pieces of input, and of output. */
const PIECES = [
  ...fc.sample(fc.tuple(fc.array(nearRates), fc.array(nearRates)), PROPERTY_RUNS),
  [
    [5, LONG],
    [LONG, 3],
  ],
];
const inputsOf = (lengths: number[]) => lengths.map((length, i) => seededBytes(`${i}`, length));
const WHOLE_CALLS = PIECES.map(([ins, outs]) => ({
  op: "hash",
  input: Buffer.concat(inputsOf(ins)),
  length: outs.reduce((sum, length) => sum + length, 0),
}));
const xofDigests = oncePerRun("xof", () =>
  WHOLE_CALLS.map(({ input, length }) => sha256(modelHash(input, length))),
);

export function testCyclist(run) {
  const digestsOf = async (scripts) => (await run(scripts)).map((output) => sha256(output));

  test("all 1025 published hashes hold", async () => {
    const messages = Array.from({ length: 1025 }, (_, length) => counting(length));
    const digests = await run(
      messages.map((input) => ({ calls: [{ op: "hash", input, length: 32 }] })),
    );
    const upper = (bytes) => hex(bytes).toUpperCase();
    const records = messages.map(
      (message, i) => `Count = ${i + 1}\nMsg = ${upper(message)}\nMD = ${upper(digests[i])}\n\n`,
    );
    expect(sha256(...records)).toBe(HASH_DIGEST);
  });

  test("the XOF agrees with the model, whole and in any pieces", async () => {
    const inPieces = PIECES.map(([ins, outs]) => ({
      calls: [
        ...inputsOf(ins).map((input) => ({ op: "update", input })),
        ...outs.map((length) => ({ op: "read", length })),
      ],
    }));
    expect(await digestsOf(WHOLE_CALLS.map((call) => ({ calls: [call] })))).toEqual(xofDigests());
    expect(await digestsOf(inPieces)).toEqual(xofDigests());
  });

  test("any sequence of calls agrees with the model", async () => {
    expect(await digestsOf(SCRIPTS)).toEqual(scriptDigests());
  });

  test("the round-2 AEAD, as a sequence of calls, gives its published answers", async () => {
    const scripts = publishedCases("xoodyak").map(({ key, nonce, ad, message }) => ({
      key,
      calls: [
        { op: "absorb", input: nonce },
        { op: "absorb", input: ad },
        { op: "encrypt", input: message },
        { op: "squeeze", length: 16 },
      ],
    }));
    expect(sha256(answerFile("xoodyak", await run(scripts)))).toBe(ROUND_2_DIGEST);
  });

  if (!HAS_VECTORS) return;

  test("every Cyclist and hash vector in LWC_VECTORS holds", async () => {
    const [sequences, hashes] = [longVectors("cyclist"), longVectors("xoodyak-hash")];
    expect(await digestsOf(sequences.map(seededScript))).toEqual(
      sequences.map((each) => each.sha256),
    );
    const scripts = hashes.map(({ seed, messageLength, digest }) => ({
      calls: [{ op: "hash", input: seededBytes(seed, messageLength), length: digest.length / 2 }],
    }));
    expect((await run(scripts)).map(hex)).toEqual(hashes.map(({ digest }) => digest));
  });
}
