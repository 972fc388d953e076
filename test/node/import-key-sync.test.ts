import { expect, test } from "vitest";
import { expectMemoryWiped } from "../support/instances.js";
import {
  ALL_BACKENDS,
  CIPHER_BACKENDS,
  keyOn,
  lwcError,
  MAC_BACKENDS,
  runScript,
  runScriptAsItIs,
} from "../support/library.js";
import { counting } from "../support/vectors.js";

const ZERO_KEY = "new Uint8Array(16)";

test.each([...ALL_BACKENDS, ...MAC_BACKENDS, ...CIPHER_BACKENDS])(
  "$name on $backend gives the key that importKey does",
  async (entry) => {
    const { aead, backend } = entry;
    const raw = counting(aead.keyLength);
    const key = aead.importKeySync(raw, { backend });
    raw.fill(0);
    const block = counting(16);
    const use = (each) =>
      each.encryptSync?.(counting(aead.nonceLength), block) ??
      each.signSync?.(block) ??
      each.encryptBlocks(block);
    expect([key.backend, use(key)]).toEqual([backend, use(await keyOn(entry))]);
    expect(() => aead.importKeySync(counting(15))).toThrow(lwcError("INVALID_ARGUMENT", /has 15/));
    expect(() => aead.importKeySync(raw, { backend: "gpu" })).toThrow(
      lwcError("BACKEND_UNAVAILABLE"),
    );
    expectMemoryWiped();
  },
);

test("it overtakes a load under way, and both keys share a batch and a pool", () => {
  const lengths = runScript(`
    import { delirium } from "elephant-lwc";
    import { createPool } from "elephant-lwc/pool";
    const pending = delirium.importKey(${ZERO_KEY});
    const keys = [delirium.importKeySync(${ZERO_KEY}), await pending];
    const pool = await createPool({ size: 1 });
    const sealed = await delirium.sealMany(keys.map((key) => ({ key, data: new Uint8Array(3e5) })), { pool });
    console.log(JSON.stringify(sealed.map((each, i) => keys[1 - i].openSync(each).length)));
  `);
  expect(lengths).toEqual([3e5, 3e5]);
});

test("where modules cannot be compiled at once, it says to await one importKey, which helps", () => {
  const outcomes = runScriptAsItIs(`
    import { delirium } from "elephant-lwc";
    WebAssembly.Module = function () { throw new RangeError("disallowed on the main thread"); };
    const attempt = () => { try { return delirium.importKeySync(${ZERO_KEY}).backend; } catch (e) { return e.code + " " + e.message; } };
    const before = attempt();
    await delirium.importKey(${ZERO_KEY});
    console.log(JSON.stringify([before, attempt()]));
  `);
  expect(outcomes).toEqual([
    expect.stringMatching(/^BACKEND_UNAVAILABLE .*main thread.*Await one importKey first/),
    "simd128",
  ]);
});
