/** Input that another thread changes at the worst moment: just after any one read of it. */
import { delirium } from "elephant-lwc";
import { createKeyTable } from "elephant-lwc/packed";
import { decryptRange, decryptStream, encryptStream } from "elephant-lwc/stream";
import { expect, test, vi } from "vitest";
import { readsTwice } from "../controls/aeads.js";
import {
  ALL_BACKENDS,
  allocationsDuring,
  isZero,
  keyOn,
  lwcError,
  nullIfForged,
  takesLongMessages,
  through,
} from "../support/library.js";
import { counting, seededBytes, WITH_STREAMS } from "../support/vectors.js";

/** The library reads text only by copying it with `set`, which it looks up as it loads. */
const meddler = vi.hoisted(() => {
  const hooks = { afterRead: () => {} };
  const { set } = Uint8Array.prototype;
  Uint8Array.prototype.set = function (source, offset) {
    set.call(this, source, offset);
    if (source.buffer instanceof SharedArrayBuffer) hooks.afterRead();
  };
  return hooks;
});

const LONG = 100_000;

function shared(bytes: Uint8Array) {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

/**
 * `decrypt` resolves to all that it released. One byte of its input goes bad, or comes good,
 * after the first read, then after the second, and so on, and last when the call has returned.
 */
async function expectOnlyGenuine(label: string, ciphertext, message, decrypt) {
  const at = Math.max(ciphertext.length - 200, 20);
  for (const startsBad of [0, 1]) {
    for (let moment = 1, isLast = false; !isLast; moment++) {
      const data = shared(ciphertext);
      data[at] ^= startsBad;
      let moments = 0;
      meddler.afterRead = () => {
        if (++moments === moment) data[at] ^= 1;
      };
      const pending = (async () => decrypt(data))().catch(nullIfForged);
      meddler.afterRead();
      const released = await pending;
      isLast = moments < moment;
      expect(moments, `${label} was seen to read`).toBeGreaterThan(1);
      // The last round changes nothing, and shows that genuine input does open.
      if (isLast && !startsBad) expect(released?.length, label).toBe(message.length);
      if (released === null) continue;
      const isGenuine = Buffer.compare(released, message.subarray(0, released.length)) === 0;
      expect(isGenuine, `${label} released only genuine bytes`).toBe(true);
    }
  }
}

/** What a call with `out` released is what `out` holds, whatever the call says. */
async function leftIn(length: number, call) {
  const out = new Uint8Array(length);
  await (async () => call(out))().catch(nullIfForged);
  return isZero(out) ? null : out;
}

async function expectSafe(entry, length: number) {
  const { aead, name } = entry;
  const key = await keyOn(entry);
  const [nonce, message] = [counting(aead.nonceLength), seededBytes("shared", length)];
  const ciphertext = key.encryptSync(nonce, message);
  const ways = {
    decryptSync: (data) => key.decryptSync(nonce, data),
    "decryptSync with out": (data) =>
      leftIn(length, (out) => key.decryptSync(nonce, data, { out })),
    decrypt: (data) => key.decrypt(nonce, data),
    decryptMany: (data) =>
      leftIn(length, (out) => aead.decryptMany([{ key, nonce, data }], { out })),
  };
  for (const [label, way] of Object.entries(ways))
    await expectOnlyGenuine(label, ciphertext, message, way);
  await expectOnlyGenuine("open", key.sealSync(message), message, (data) => key.open(data));
  if (!WITH_STREAMS.includes(name)) return;

  const stream = Buffer.concat((await through(encryptStream(key), message)).parts);
  await expectOnlyGenuine("decryptStream", stream, message, async (data) => {
    const { parts, error } = await through(decryptStream(key), data);
    if (error) nullIfForged(error);
    return Buffer.concat(parts);
  });
  await expectOnlyGenuine("decryptRange", stream, message, (data) => {
    const read = (offset, count) => data.subarray(offset, offset + count);
    return decryptRange(key, { size: data.length, read }, 0, length);
  });
}

test.each([300, LONG])("control: reading %i bytes twice is caught", (length) =>
  expect(expectSafe({ aead: readsTwice(delirium) }, length)).rejects.toThrow(/only genuine bytes/),
);

test.each(ALL_BACKENDS)(
  "$name on $backend releases nothing that it did not check",
  async (entry) => {
    await expectSafe(entry, 300);
    if (takesLongMessages(entry)) await expectSafe(entry, LONG);
  },
);

test.each([300, LONG])(
  "a table releases nothing of %i bytes that it did not check",
  async (length) => {
    const table = await createKeyTable(delirium, { capacity: 1 });
    table.set(0, counting(16));
    const message = seededBytes("shared", length);
    const sealed = (await keyOn({ aead: delirium })).sealSync(message);
    const packet = { offsets: Uint32Array.of(0, sealed.length), keyIndex: Uint32Array.of(0) };
    for (const method of ["open", "openSync"])
      await expectOnlyGenuine(method, sealed, message, (data) =>
        leftIn(length, (out) => table[method]({ ...packet, data }, { out })),
      );
  },
);

test("a refused nonce leaves no copy of a message in shared memory", async () => {
  const key = await keyOn({ aead: delirium });
  const [message, out] = [shared(seededBytes("shared", LONG)), new Uint8Array(LONG + 16)];
  const allocations = await allocationsDuring(async () =>
    expect(() => key.encryptSync(Buffer.from("lwc-strm1234"), message, { out })).toThrow(
      lwcError("INVALID_ARGUMENT"),
    ),
  );
  expect(allocations.filter(({ length }) => length >= LONG).map(isZero)).toEqual([true]);
});
