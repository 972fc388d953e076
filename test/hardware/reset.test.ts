import { describe, test } from "vitest";
import { CORES } from "../../native/hdl/tools/cores.js";
import { instruction, OPCODE } from "../../native/hdl/tools/framing.js";
import { buildSimulator } from "../../native/hdl/tools/simulator.js";
import { concatenate, STALLABLE } from "../../native/hdl/tools/vectors.js";
import { IS_ENDURANCE } from "../support/settings.js";
import { decrypt, encrypt, forged, hash, hashed, message, refused } from "./operations.js";
import { expectResetsToWork } from "./reset.js";

const samples = IS_ENDURANCE ? Infinity : 150;

describe.for(CORES)("$name works, and has no key, after a reset", (core) => {
  const { cipher } = core;

  test("in any cycle of a key's loading and an encryption", async () => {
    const vectors = encrypt(await message(cipher, 3, cipher.blockBytes + 1));
    await expectResetsToWork(await buildSimulator(core), { cipher, vectors });
  });

  test("during a stalled decryption whose tag is wrong", async () => {
    const sealed = await message(cipher, 45, 27);
    const vectors = decrypt(sealed, forged(sealed, 0));
    const stalls = STALLABLE;
    await expectResetsToWork(await buildSimulator(core), { cipher, vectors, stalls, samples });
  });

  test("while it skips malformed input", async () => {
    const { pdi, sdi } = encrypt(await message(cipher, 9, 9));
    const wrongKey = [instruction(OPCODE.encrypt), ...sdi.slice(1)];
    const vectors = refused({ pdi, sdi: wrongKey, do: [] });
    await expectResetsToWork(await buildSimulator(core), { cipher, vectors });
  });

  if (cipher.hashes) {
    test("during a hash", async () => {
      const vectors = concatenate([encrypt(await message(cipher, 0, 0)), hash(await hashed(17))]);
      await expectResetsToWork(await buildSimulator(core), { cipher, vectors, samples });
    });
  }
});
