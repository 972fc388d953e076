import { delirium } from "elephant-lwc";
import { expect, test } from "vitest";
import { clearsOutFirst } from "../controls/aeads.js";
import { ALL_BACKENDS, keyOn, takesLongMessages } from "../support/library.js";
import { seededBytes } from "../support/vectors.js";

const MARGIN = 100;

/** The nonce, the input and the associated data lie end to end, and `out` starts `shift` bytes from the input. */
async function wrongAnswers(entry, length: number, shifts: number[]) {
  const { aead } = entry;
  const key = await keyOn(entry);
  const [nonce, message, ad] = [aead.nonceLength, length, 30].map((n) => seededBytes("overlap", n));
  const ciphertext = key.encryptSync(nonce, message, { associatedData: ad });
  const alone =
    (method) =>
    ({ nonce, data, associatedData }, out) =>
      key[method](nonce, data, { associatedData, out });
  const batched = (method) => async (item, out) =>
    (await aead[method]([{ key, ...item }], { out }))[0];
  const ways = [
    ["encryptSync", alone, message, ciphertext],
    ["decryptSync", alone, ciphertext, message],
    ["encryptMany", batched, message, ciphertext],
    ["decryptMany", batched, ciphertext, message],
  ];
  const wrong = [];
  for (const [method, way, input, answer] of entry.isControl ? ways.slice(0, 1) : ways) {
    for (const shift of shifts) {
      const memory = new Uint8Array(2 * (MARGIN + ciphertext.length));
      const place = (bytes, at: number) => {
        memory.set(bytes, at);
        return memory.subarray(at, at + bytes.length);
      };
      const item = {
        nonce: place(nonce, MARGIN - nonce.length),
        data: place(input, MARGIN),
        associatedData: place(ad, MARGIN + input.length),
      };
      const expected = memory.slice();
      expected.set(answer, MARGIN + shift);
      const result = await way(method)(item, memory.subarray(MARGIN + shift));
      if (!result || Buffer.compare(result, answer) || Buffer.compare(memory, expected))
        wrong.push(`${method} at ${shift}`);
    }
  }
  return wrong;
}

const SHORT_SHIFTS = [-MARGIN, -59, -17, -16, -5, -1, 0, 1, 15, 16, 25, 59, 60, 76, 89];

test("control: writing to `out` too early is caught", async () => {
  const entry = { aead: clearsOutFirst(delirium), isControl: true };
  expect(await wrongAnswers(entry, 60, SHORT_SHIFTS)).toEqual(
    expect.arrayContaining([-5, 1, 76].map((shift) => `encryptSync at ${shift}`)),
  );
});

test.each(ALL_BACKENDS)(
  "$name on $backend is right however `out` overlaps its inputs",
  async (entry) => {
    expect(await wrongAnswers(entry, 60, SHORT_SHIFTS)).toEqual([]);
    if (takesLongMessages(entry))
      expect(await wrongAnswers(entry, 100_000, [-5, 1, 80_000])).toEqual([]);
  },
);
