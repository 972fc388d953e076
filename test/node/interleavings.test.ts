import { setImmediate as nextTurn } from "node:timers/promises";
import { xoodyak, xoodyakHash } from "elephant-lwc";
import { xoodyakHash as jsHash } from "elephant-lwc/js";
import { createPool } from "elephant-lwc/pool";
import { decryptRange, encryptStream } from "elephant-lwc/stream";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { ignoresAborts, readsInputLate, survivesDestruction } from "../controls/aeads.js";
import { withBitFlipped } from "../support/conformance.js";
import { expectMemoryWiped } from "../support/instances.js";
import { ALL_BACKENDS, keyOn, MAC_BACKENDS } from "../support/library.js";
import { checkProperty, expectRefuted, FUZZ } from "../support/properties.js";
import { counting, seededBytes, sha256, WITH_STREAMS } from "../support/vectors.js";

const pool = await createPool({ size: 2 });
afterAll(() => pool.close());

/** The last is too long for the window, so its calls take turns. */
const MESSAGES = [0, 300, 100_000].map((length) => seededBytes("interleaved", length));
const FORGED = "AUTHENTICATION_FAILED";

/** Each call has its input, how to start it, and what it gives when nothing else is going on. */
async function aeadCalls({ aead, name }, alone, message) {
  const nonce = counting(aead.nonceLength);
  const ciphertext = alone.encryptSync(nonce, message);
  const decrypt = (key, data, options) => key.decrypt(nonce, data, options);
  const batch = (key, data, options) =>
    aead
      .decryptMany(
        [data, data.subarray(1), data].map((data) => ({ key, nonce, data })),
        options,
      )
      .then((results) => Buffer.concat(results.filter(Boolean)));
  const calls = [
    [message, (key, data, options) => key.encrypt(nonce, data, options), sha256(ciphertext)],
    [ciphertext, decrypt, sha256(message)],
    [withBitFlipped(ciphertext, 5), decrypt, FORGED],
    [ciphertext, batch, sha256(message, message)],
  ];
  if (!WITH_STREAMS.includes(name)) return calls;
  const stream = await new Response(
    new Blob([message]).stream().pipeThrough(encryptStream(alone)),
  ).blob();
  const range = (key, _, options) => decryptRange(key, stream, 0, Infinity, options);
  return [...calls, [new Uint8Array(0), range, sha256(message)]];
}

async function macCalls({ backend }, alone, message) {
  const hash = backend === "js" ? jsHash : xoodyakHash;
  const digest = async (key, data, { signal }) => {
    // A hash has no key, so it borrows this one's fate.
    key.create().destroy();
    return hash.digest(data, { signal, backend });
  };
  return [
    [
      message,
      (key, data, { signal }) => key.sign(data, { signal }),
      sha256(alone.signSync(message)),
    ],
    [message, digest, sha256(await hash.digest(message))],
  ];
}

const prepared = new Map();

async function callsOf(entry, size: number) {
  const id = `${entry.name} ${entry.backend} ${size}`;
  if (!prepared.has(id)) {
    const alone = await keyOn({ ...entry, aead: entry.genuine ?? entry.aead });
    prepared.set(id, await (alone.sign ? macCalls : aeadCalls)(entry, alone, MESSAGES[size]));
  }
  return prepared.get(id);
}

const either = fc.nat(1);
const start = fc.record({
  action: fc.constant("start"),
  which: either,
  signal: either,
  call: fc.nat(19),
  size: fc.constantFrom(0, 1, 2, 2),
  isPooled: fc.boolean(),
});
const disturbance = fc.record({
  action: fc.constantFrom("abort", "new signal", "destroy", "import", "microtask", "turn", "turn"),
  which: either,
});

async function play(entries, steps) {
  // Prepared beforehand, so that only the script decides when the event loop turns.
  const calls = new Map();
  for (const step of steps.filter(({ action }) => action === "start")) {
    const choices = await callsOf(entries[step.which], step.size);
    calls.set(step, choices[step.call % choices.length]);
  }
  const keys = await Promise.all(entries.map(keyOn));
  const controllers = [new AbortController(), new AbortController()];
  const destroyed = new Set();
  const verdicts = [];

  function begin(step) {
    const [input, run, answer] = calls.get(step);
    const { signal } = controllers[step.signal];
    const [key, data] = [keys[step.which], input.slice()];
    const allowed = destroyed.has(key) ? ["KEY_DESTROYED"] : signal.aborted ? [] : [answer];
    const usesPool = step.isPooled && entries[step.which].backend !== "js";
    const outcome = run(key, data, { signal, pool: usesPool ? pool : undefined }).then(
      (result) => sha256(result),
      (error) => (error === signal.reason ? "aborted" : (error.code ?? error)),
    );
    data.fill(0xee);
    verdicts.push(
      outcome.then((got) => ({ got, allowed: signal.aborted ? [...allowed, "aborted"] : allowed })),
    );
  }

  for (const step of steps) {
    const { action, which } = step;
    if (action === "start") begin(step);
    else if (action === "abort") controllers[which].abort();
    else if (action === "new signal") controllers[which] = new AbortController();
    else if (action === "import") keys[which] = await keyOn(entries[which]);
    else if (action === "destroy") {
      keys[which].destroy();
      destroyed.add(keys[which]);
    } else await (action === "turn" ? nextTurn() : undefined);
  }
  for (const { got, allowed } of await Promise.all(verdicts)) expect(allowed).toContain(got);
  expectMemoryWiped();
}

function independence(entries, calls = start) {
  const named = entries.map((entry) => ({
    ...entry,
    [fc.toStringMethod]: () => `${entry.name} on ${entry.backend}`,
  }));
  const entry = fc.noBias(fc.constantFrom(...named));
  const steps = fc.array(fc.oneof(calls, disturbance), { minLength: 4, maxLength: 16 });
  return fc.asyncProperty(fc.tuple(entry, entry), steps, play);
}

test.each([readsInputLate, survivesDestruction, ignoresAborts])(
  "control: %o is caught",
  (fault) => {
    const entry = { aead: fault(xoodyak), genuine: xoodyak, name: "xoodyak", backend: "simd128" };
    const encryptions = start.map((step) => ({ ...step, call: 0 }));
    return expectRefuted(independence([entry], encryptions), 40);
  },
);

test("a call gives its own answer, its abort or KEY_DESTROYED, whatever else goes on", FUZZ, () =>
  checkProperty("interleavings", independence([...ALL_BACKENDS, ...MAC_BACKENDS]), 40),
);
