import { delirium } from "elephant-lwc";
import { afterEach, expect, test, vi } from "vitest";
import { counting, hex } from "../support/vectors.js";

const key = await delirium.importKey(counting(16));
const nextTurn = () => new Promise(setImmediate);
const nonceOf = (sealed: Uint8Array) => hex(sealed.subarray(0, 12));

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

test("a run of messages draws its nonces in bulk, and uses none twice", async () => {
  const draws = vi.spyOn(crypto, "getRandomValues");
  const nonces = new Set();
  for (let i = 0; i < 5000; i++) nonces.add(nonceOf(await key.seal(counting(1))));
  expect(nonces.size).toBe(5000);
  expect(draws.mock.calls.length).toBeLessThan(30);
});

test.each(["Node", "a browser"])(
  "in %s, no nonce outlives the turn that drew it",
  async (runtime) => {
    const draws = vi.spyOn(crypto, "getRandomValues");
    for (let sealsBefore = 1; sealsBefore < 10; sealsBefore++) {
      if (runtime !== "Node") vi.stubGlobal("process", undefined);
      for (let i = 0; i < sealsBefore; i++) key.sealSync(counting(1));
      vi.unstubAllGlobals();
      await nextTurn();
      draws.mockClear();
      const nonce = nonceOf(key.sealSync(counting(1)));
      expect(draws.mock.calls.map(([bytes]) => nonceOf(bytes))).toEqual([nonce]);
      await nextTurn();
    }
  },
);
