/** From a caller's AEAD to what runs it. */
import { allocate } from "../base/bytes.js";
import { describeStranger } from "../base/options.js";
import { invalidArgument } from "../errors.js";
import type { Aead, AeadKey, Backend } from "../types.js";
import { runnerOf } from "./key.js";
import type { Runner } from "./message.js";

/** A key of zeros finds the back end, so that the algorithms need no second way to their core. */
export async function sampleOf(
  value: unknown,
  backend: unknown,
  name: string,
): Promise<[Runner, Backend]> {
  const aead = value as Aead | undefined;
  const sample: AeadKey | false =
    typeof aead?.sealMany === "function" &&
    typeof aead.importKey === "function" &&
    (await aead.importKey(allocate(aead.keyLength), { backend: backend as Backend }));
  const runner = runnerOf(sample);
  if (sample && runner) return [runner, sample.backend];
  const arrived = describeStranger(value, "cipher", "sealMany");
  throw invalidArgument(
    `${name} must be an AEAD of this package, such as delirium, not ${arrived}.`,
  );
}
