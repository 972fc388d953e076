import { describe, expect, test } from "vitest";
import { modelEncrypt } from "../model/elephant.js";
import {
  answerFile,
  LONG_DIGEST,
  longCases,
  PUBLISHED_DIGEST,
  publishedCases,
  sha256,
} from "../support/vectors.js";

describe.each(["delirium", "dumbo", "jumbo"])("the model of %s", (name) => {
  const encrypt = (inputs) => modelEncrypt(name, inputs);

  test("gives the published answers", () => {
    expect(sha256(answerFile(publishedCases().map(encrypt)))).toBe(PUBLISHED_DIGEST[name]);
  });

  test("gives the recorded digest of long inputs", () => {
    expect(sha256(...longCases(name).map(encrypt))).toBe(LONG_DIGEST[name]);
  });
});
