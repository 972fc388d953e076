/** Checks that a netlist computes what its sources do. One that lost logic would be small and fast. */
import { createHash } from "node:crypto";
import { type Core, KEY_BYTES } from "./cores.js";
import { HdlError } from "./errors.js";
import { frame } from "./framing.js";
import { buildSimulator } from "./simulator.js";
import { concatenate, type Word } from "./vectors.js";

const bytes = (name: string, outputLength: number): Uint8Array =>
  createHash("shake128", { outputLength }).update(name).digest();

export async function checkNetlist(core: Core): Promise<void> {
  const { nonceBytes, tagBytes, hashes } = core.cipher;
  const message = bytes("message", 99);
  const parts = {
    key: bytes("key", KEY_BYTES),
    nonce: bytes("nonce", nonceBytes),
    ad: bytes("ad", 90),
    plaintext: message,
    ciphertext: message,
    tag: bytes("tag", tagBytes),
  };
  const stimulus = concatenate([
    frame({ kind: "encrypt", ...parts }),
    frame({ kind: "decrypt", ...parts }),
    ...(hashes ? [frame({ kind: "hash", message, digest: message })] : []),
  ]);

  const { output } = await (await buildSimulator(core)).run({ vectors: stimulus, compares: false });
  const expected = output.map(
    ({ value, isLast }): Word => ({ kind: isLast ? "STT" : "DAT", value }),
  );
  const netlist = await buildSimulator(core, { from: "netlist" });
  const { failure } = await netlist.run({ vectors: { ...stimulus, do: expected } });
  if (failure) throw new HdlError(`The netlist differs from the sources: ${failure.message}.`);
}
