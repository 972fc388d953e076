import { execFileSync } from "node:child_process";
import { createCipheriv } from "node:crypto";
import { delirium } from "elephant-lwc";
import { expect, test } from "vitest";
import { ANSWER_MESSAGE_BYTES, ANSWERS, checked, ours } from "../../bench-web/candidates.js";
import { modelEncrypt } from "../model/elephant.js";
import { BACKENDS } from "../support/library.js";
import { counting, hex } from "../support/vectors.js";

const message = counting(ANSWER_MESSAGE_BYTES);

test.each(["delirium", "dumbo", "jumbo"])(
  "the benchmark's answer for %s is the model's",
  (name) => {
    const inputs = { key: counting(16), nonce: counting(12), ad: counting(0), message };
    expect(ANSWERS[name]).toBe(hex(modelEncrypt(name, inputs).subarray(-8)));
  },
);

test.each([
  ["chacha20-poly1305", 32],
  ["aes-128-gcm", 16],
])("the benchmark's answer for %s is OpenSSL's", (name, keyLength) => {
  const cipher = createCipheriv(name, counting(keyLength), counting(12), { authTagLength: 16 });
  cipher.update(message);
  cipher.final();
  expect(ANSWERS[name]).toBe(hex(cipher.getAuthTag().subarray(-8)));
});

test.each(["encrypt", "decrypt"])("a candidate with a broken %s is not timed", async (method) => {
  const broken = { ...(await ours(delirium)), [method]: (_, data) => data };
  await expect(checked(broken)).rejects.toThrow(/wrong answer/);
});

test("--json gives a figure for every back end and peer at every size", () => {
  const args = ["--import", "tsx", "bench-web/node.ts", "--json", "--rounds", "1", "decrypt"];
  const { results } = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  expect(results).toHaveLength(9 * (BACKENDS.length + 3));
  expect(results.every(({ nanoseconds, ratio }) => nanoseconds > 0 && ratio > 0)).toBe(true);
});
