/** The models of Ascon's hashes, and of the derivations and envelopes that rest on them. */
import { expect, test } from "vitest";
import { deriveKey, envelope } from "../model/keyring.js";
import {
  ASCON_HASHES,
  HASH_DIGEST,
  hashAnswerFile,
  modelAsconHash,
  publishedHashCases,
} from "../support/ascon-hash.js";
import { derivationVectors, envelopeVectors } from "../support/keyring-vectors.js";
import { HAS_VECTORS } from "../support/settings.js";
import { sha256 } from "../support/vectors.js";

test.each(ASCON_HASHES)("the model of %s gives the published answers", (name) => {
  const outputs = publishedHashCases(name).map((each) => modelAsconHash(name, each));
  expect(sha256(hashAnswerFile(name, outputs))).toBe(HASH_DIGEST[name]);
});

if (HAS_VECTORS)
  test("the model gives every key and envelope in LWC_VECTORS", () => {
    for (const { secret, context, length, expected } of derivationVectors())
      expect(deriveKey(secret, context, length)).toEqual(expected);
    for (const each of envelopeVectors()) expect(envelope(each)).toEqual(each.expected);
  });
