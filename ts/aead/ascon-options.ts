/** Ascon-AEAD128 with the options of NIST SP 800-232. Each choice is a row of the core's table. */
import type { AeadRecord } from "../algorithms/record.js";
import { asOptions, asWholeNumber } from "../base/options.js";
import type { Build } from "../core/seam.js";
import { describe, invalidArgument } from "../errors.js";
import type { Aead, AsconOptions, CreateAsconAead128 } from "../types.js";
import { createAead } from "./aead.js";

const LEAST_TAG = 4;
const FULL_TAG = 16;

function recordOf(plain: AeadRecord, tagLength: number, masks: boolean): AeadRecord {
  return {
    ...plain,
    name: `${plain.name}-tag${tagLength}${masks ? "-masked-nonce" : ""}`,
    title: `${plain.title} with ${tagLength}-byte tags${masks ? " and nonce masking" : ""}`,
    keyLength: masks ? 2 * plain.keyLength : plain.keyLength,
    tagLength,
    streamId: 0,
    sharesKeysWithStreams: true,
    row: tagLength - LEAST_TAG + (masks ? FULL_TAG - LEAST_TAG + 1 : 0),
  };
}

export function asconOptionsOn(builds: readonly Build[], plain: AeadRecord): CreateAsconAead128 {
  // A batch takes only the keys of its own object, so equal options must give the same one.
  const made: Aead[] = [];
  return (options?: unknown, ...extra: unknown[]): Aead => {
    const { tagLength = FULL_TAG, maskNonce = false } = asOptions<AsconOptions>(
      options,
      ["tagLength", "maskNonce"],
      extra,
    );
    const length = asWholeNumber(tagLength, "tagLength", LEAST_TAG, FULL_TAG);
    if (typeof maskNonce !== "boolean") {
      throw invalidArgument(`maskNonce must be true or false, not ${describe(maskNonce)}.`);
    }
    const record = recordOf(plain, length, maskNonce);
    const aead = made[record.row] ?? createAead(builds, record);
    made[record.row] = aead;
    return aead;
  };
}
