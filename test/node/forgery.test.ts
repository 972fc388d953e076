import { delirium } from "elephant-lwc";
import { expect, test } from "vitest";
import { overlooksLastBit, sharesAssociatedData } from "../controls/aeads.js";
import { withBitFlipped } from "../support/conformance.js";
import { ALL_BACKENDS, keyOn, MAC_BACKENDS, nullIfForged } from "../support/library.js";
import { some } from "../support/some.js";
import { counting, hex, seededBytes } from "../support/vectors.js";

// Tens of thousands of refusals would spend most of their time on stack traces.
Error.stackTraceLimit = 0;

/** Longer than any block. The last bytes are those that careless padding would let go. */
const MESSAGE = Uint8Array.of(...seededBytes("forgery", 25), 1, 0);
const AD = Uint8Array.of(7, 0x80, 1, 0);

/** `genuine` with each bit of each field flipped, and each field cut at either end to each length. */
function forgeriesOf(genuine) {
  return Object.entries(genuine).flatMap(([field, bytes]) => {
    const changed = (label: string, value) => ({ label, item: { ...genuine, [field]: value } });
    return Array.from(bytes).flatMap((_, i) => [
      changed(`${field} without its end from ${i}`, bytes.subarray(0, i)),
      changed(`${field} without its start to ${i}`, bytes.subarray(i + 1)),
      ...Array.from({ length: 8 }, (_, bit) =>
        changed(`${field} byte ${i} bit ${bit}`, withBitFlipped(bytes, 8 * i + bit)),
      ),
    ]);
  });
}

function openAlone(aead, key, { nonce, data, associatedData }) {
  try {
    return nonce
      ? key.decryptSync(nonce, data, { associatedData })
      : key.openSync(data, { associatedData });
  } catch (error) {
    const isCutNonce = nonce?.length < aead.nonceLength && error.code === "INVALID_ARGUMENT";
    return isCutNonce ? null : nullIfForged(error);
  }
}

/** Genuine items stand among the forgeries, so that refusing everything does not pass. */
async function misjudged(entry, { alone = true, together = true } = {}) {
  const { aead } = entry;
  const key = await keyOn(entry);
  const [nonce, options] = [counting(aead.nonceLength), { associatedData: AD }];
  const forms = {
    decryptMany: { nonce, data: key.encryptSync(nonce, MESSAGE, options), ...options },
    openMany: { data: key.sealSync(MESSAGE, options), ...options },
  };
  const wrong = [];
  for (const [many, genuine] of Object.entries(forms)) {
    const control = { label: "genuine", item: genuine };
    const cases = forgeriesOf(genuine).flatMap((each, i) => (i % 37 ? [each] : [control, each]));
    const judge = (way: string, results) => {
      for (const [i, { label }] of cases.entries()) {
        const expected = label === "genuine" ? hex(MESSAGE) : null;
        if ((results[i] && hex(results[i])) !== expected) wrong.push(`${way}: ${label}`);
      }
    };
    if (alone)
      judge(
        `alone, as for ${many}`,
        cases.map(({ item }) => openAlone(aead, key, item)),
      );
    if (together) judge(many, await aead[many](cases.map(({ item }) => ({ key, ...item }))));
  }
  return wrong;
}

test("control: one overlooked bit is caught, and so is a batch that mixes up its items", async () => {
  expect(await misjudged({ aead: overlooksLastBit(delirium) }, { together: false })).toEqual([
    "alone, as for decryptMany: data byte 42 bit 7",
  ]);
  expect(await misjudged({ aead: sharesAssociatedData(delirium) })).toContain(
    "decryptMany: associatedData byte 0 bit 0",
  );
});

test.each(ALL_BACKENDS)(
  "$name on $backend refuses every flipped bit and every cut",
  async (entry) => expect(await misjudged(entry)).toEqual([]),
);

test.each(some(ALL_BACKENDS, ({ name }) => name === "colm127"))(
  "COLM127 on $backend refuses every flipped bit of an intermediate tag",
  async (entry) => {
    const [key, nonce] = [await keyOn(entry), counting(8)];
    const genuine = key.encryptSync(nonce, counting(2033));
    const flips = Array.from({ length: 128 }, (_, bit) => withBitFlipped(genuine, 8 * 2032 + bit));
    const items = [...flips, genuine].map((data) => ({ key, nonce, data }));
    const expected = [...flips.map(() => null), counting(2033)];
    expect(items.map((item) => openAlone(entry.aead, key, item))).toEqual(expected);
    expect(await entry.aead.decryptMany(items)).toEqual(expected);
  },
);

test.each(MAC_BACKENDS)(
  "$name on $backend refuses every flipped bit and every cut",
  async (entry) => {
    const key = await keyOn(entry);
    const genuine = { tag: key.signSync(MESSAGE), data: MESSAGE };
    const accepted = [...forgeriesOf(genuine), { label: "genuine", item: genuine }].filter(
      ({ item: { tag, data } }) =>
        key.verifySync(tag, data) || key.create().update(data).verify(tag),
    );
    expect(accepted.map(({ label }) => label)).toEqual(["genuine"]);
  },
);
