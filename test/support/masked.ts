/** The masked builds must give the bytes of the plain ones. `subject` is as in conformance.ts. */
import { expect, test } from "vitest";
import { modelEncrypt } from "../model/aead.js";
import { edgeCases, vectorsOf, withBitFlipped } from "./conformance.js";
import {
  answerFile,
  hex,
  PUBLISHED_DIGEST,
  publishedCases,
  seededCase,
  sha256,
} from "./vectors.js";

/** An emulator takes minutes over the longest vectors, so there they wait for LWC_ENDURANCE. */
export function testMasked(name: string, subject, { isSlow }) {
  const takes = (limit: number) => (inputs) =>
    !isSlow || process.env.LWC_ENDURANCE || inputs.ad.length + inputs.message.length <= limit;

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
    const fits = takes(500);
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

  if (!process.env.LWC_VECTORS) return;
  const which = isSlow && !process.env.LWC_ENDURANCE ? "of up to 1,000 bytes " : "";
  test(`the long vectors ${which}in LWC_VECTORS hold`, { timeout: 1_200_000 }, () => {
    const { cases, inputs } = vectorsOf(name);
    const fits = takes(1000);
    expect(inputs.filter(fits).length).toBeGreaterThan(50);
    const seal = process.env.LWC_ENDURANCE ? roundTrip : (all) => subject.encrypt(all).outputs;
    expect(seal(inputs.filter(fits)).map((output) => sha256(output))).toEqual(
      cases.filter((_, i) => fits(inputs[i])).map((each) => each.sha256),
    );
  });
}
