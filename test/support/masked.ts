/** The masked builds must give the bytes of the plain ones. `subject` is as in conformance.ts. */
import { expect, test } from "vitest";
import { modelEncrypt } from "../model/aead.js";
import { edgeCases, upTo, vectorsOf, withBitFlipped } from "./conformance.js";
import { HAS_VECTORS, IS_ENDURANCE } from "./settings.js";
import {
  answerFile,
  hex,
  PUBLISHED_DIGEST,
  publishedCases,
  seededCase,
  sha256,
} from "./vectors.js";

/** An emulator takes minutes over the longest vectors, so there they wait for LWC_ENDURANCE. */
export function testMasked(name: string, subject) {
  function roundTrip(cases) {
    const { outputs } = subject.encrypt(cases);
    const opened = subject.decrypt(
      cases.map((inputs, i) => ({ ...inputs, ciphertext: outputs[i] })),
    );
    expect(opened.outputs.map(hex)).toEqual(cases.map(({ message }) => hex(message)));
    return outputs;
  }

  test("all 1089 published answers hold", () => {
    expect(sha256(answerFile(name, roundTrip(publishedCases(name))))).toBe(PUBLISHED_DIGEST[name]);
  });

  test("lengths around every edge agree with the model", () => {
    const { cases, answers } = edgeCases(name);
    const fits = upTo(subject.isEmulated ? 500 : Infinity);
    expect(cases.filter(fits).length).toBeGreaterThan(5);
    expect(roundTrip(cases.filter(fits)).map(hex)).toEqual(
      answers.filter((_, i) => fits(cases[i])).map(hex),
    );
  });

  if (name === "xoodyak")
    test("every length around the end of the kept keystream opens", () => {
      const cases = Array.from({ length: 80 }, (_, i) => seededCase("kept", i % 3, 214 + i, name));
      expect(roundTrip(cases).map(hex)).toEqual(
        cases.map((inputs) => hex(modelEncrypt(name, inputs))),
      );
    });

  test("a change to any bit of the ciphertext or tag is refused, as is any cut", () => {
    const inputs = seededCase("masked", 3, 5, name);
    const [ciphertext] = roundTrip([inputs]);
    const forgeries = [
      ...Array.from({ length: 8 * ciphertext.length }, (_, bit) => withBitFlipped(ciphertext, bit)),
      ...Array.from(ciphertext, (_, end) => ciphertext.slice(0, end)),
    ];
    const { outputs } = subject.decrypt(
      forgeries.map((forged) => ({ ...inputs, ciphertext: forged })),
    );
    expect(outputs).toEqual(forgeries.map(() => null));
  });

  if (!HAS_VECTORS) return;
  test("the long vectors in LWC_VECTORS hold", { timeout: 1_200_000 }, () => {
    const cases = vectorsOf(name).filter(upTo(subject.isEmulated ? 1000 : 20_000));
    expect(cases.length).toBeGreaterThan(50);
    const outputs = IS_ENDURANCE ? roundTrip(cases) : subject.encrypt(cases).outputs;
    expect(outputs.map((output) => sha256(output))).toEqual(cases.map(({ digest }) => digest));
  });
}
