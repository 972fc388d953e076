import { describe, expect, test } from "vitest";
import { modelEncrypt } from "../model/aead.js";
import { elephant } from "../model/elephant.js";
import { IS_ENDURANCE } from "../support/settings.js";
import {
  answerFile,
  FLAWED_DIGEST,
  LONG_DIGEST,
  longCases,
  PUBLISHED_DIGEST,
  publishedCases,
  sha256,
} from "../support/vectors.js";

describe.each(Object.keys(PUBLISHED_DIGEST))("the model of %s", (name) => {
  const encrypt = (inputs) => modelEncrypt(name, inputs);

  test("gives the published answers", () => {
    expect(sha256(answerFile(name, publishedCases(name).map(encrypt)))).toBe(
      PUBLISHED_DIGEST[name],
    );
  });

  // Spongent's model is slow, and Dumbo takes its loops to these lengths for its siblings.
  if (/umbo/.test(name) && name !== "dumbo" && !IS_ENDURANCE) return;

  test("gives the recorded digest of long inputs", () => {
    expect(sha256(...longCases(name).map(encrypt))).toBe(LONG_DIGEST[name]);
  });
});

test.each(Object.keys(FLAWED_DIGEST))("two faults explain NIST's answer file for %s", (name) => {
  const outputs = publishedCases(name).map((inputs) => elephant(name, inputs, true));
  expect(sha256(answerFile(name, outputs))).toBe(FLAWED_DIGEST[name]);
});
