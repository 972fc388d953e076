/** A Jest test that mixes every entry. It runs as a module, and compiled to CommonJS. */
import * as lwc from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { createKeyring } from "elephant-lwc/keyring";
import { createKeyTable } from "elephant-lwc/packed";
import { createPassphraseKey } from "elephant-lwc/passphrase";
import { createPool } from "elephant-lwc/pool";
import * as research from "elephant-lwc/research";
import * as researchJs from "elephant-lwc/research/js";
import { openStream } from "elephant-lwc/stream";
import "elephant-lwc/worker";
import { counting, hex } from "../answers.js";
import { checkApplications } from "../applications.js";
import known from "../known.js";
import expected from "./expected.js";

test.each([
  ["simd128", lwc],
  ["js", js],
])("keyrings, passphrases and streams agree with Node on %s", async (backend, library) => {
  expect(await checkApplications(library, known)).toEqual(expected[backend]);
});

test.each([
  ["simd128", research],
  ["js", researchJs],
])("a key table takes a research algorithm on %s", async (_, { deliriumV1 }) => {
  const table = await createKeyTable(deliriumV1, { capacity: 1 });
  table.set(0, counting(16));
  const packets = { data: counting(5), offsets: Uint32Array.of(0, 5), keyIndex: Uint32Array.of(0) };
  const key = await research.deliriumV1.importKey(counting(16));
  expect(hex(await key.open(table.sealSync(packets).data))).toBe(hex(counting(5)));
});

test("a pool finds its workers, and serves a keyring", async () => {
  const ring = await createKeyring({ keys: { 1: Buffer.alloc(32) }, primary: 1 });
  const [pool, message] = [await createPool({ size: 1 }), Buffer.alloc(1e6, "text")];
  const envelope = await ring.seal(message, { pool }).finally(() => pool.close());
  expect(message.equals(ring.openSync(envelope))).toBe(true);
  await expect(ring.seal(message, { pool })).rejects.toMatchObject({ code: "POOL_CLOSED" });
});

test("a Blob is a source", async () => {
  const key = lwc.delirium.importKeySync(counting(16));
  expect((await openStream(key, new Blob([Buffer.from(known.stream, "hex")]))).size).toBe(600);
});

test("every entry throws the one LwcError", async () => {
  for (const call of [createKeyring, createKeyTable, createPassphraseKey, createPool, openStream])
    await expect(call(0)).rejects.toBeInstanceOf(lwc.LwcError);
  expect(js.LwcError).toBe(lwc.LwcError);
});
