/**
 * What every back end must compute of the MACs and the bare ciphers. Subjects are as in
 * conformance.ts. A MAC's `encrypt` appends the tag, and its `decrypt` checks and removes it.
 */
import { expect, test } from "vitest";
import { modelEncrypt } from "../model/aead.js";
import { fitFor, withBitFlipped } from "./conformance.js";
import { ladderOf } from "./kernels.js";
import { oncePerRun } from "./once.js";
import { HAS_VECTORS, longVectors } from "./settings.js";
import { some } from "./some.js";
import { counting, hex, seededBytes } from "./vectors.js";

const NONE = new Uint8Array();
const fromHex = (text: string) => new Uint8Array(Buffer.from(text, "hex"));
const inputs = (key: Uint8Array, message: Uint8Array) => ({ key, nonce: NONE, ad: NONE, message });

function seeded(seed: string, keyLength: number, length: number) {
  const bytes = seededBytes(seed, keyLength + length);
  return inputs(bytes.slice(0, keyLength), bytes.slice(keyLength));
}

/** Lengths on both sides of every width. The MAC's counter carries at 2 KiB. */
export const randomCases = oncePerRun("random", (name) => {
  const isMac = name.startsWith("lightmac");
  const lengths = isMac
    ? [...counting(140), ...[255, 256, 257, 1023, 1024, 1025, 2047, 2048, 2049, 2056], 70_001]
    : [...counting(35), 127, 128, 129, 5000].map((blocks) => 16 * blocks);
  const cases = lengths.map((length) => seeded(`${name} ${length}`, isMac ? 32 : 16, length));
  return { cases, answers: cases.map((each) => modelEncrypt(name, each)) };
});

function testAgainstModel(subject, title: string, undoes: boolean) {
  test(title, async () => {
    const { cases, answers } = randomCases(subject.name);
    const { outputs, kernels } = await subject.encrypt(cases);
    expect(outputs.map(hex)).toEqual(answers.map(hex));
    expect(kernels).toEqual(ladderOf(subject));
    if (!undoes) return;
    const undone = await subject.decrypt(
      cases.map((each, i) => ({ ...each, ciphertext: answers[i] })),
    );
    expect(undone.outputs.map(hex)).toEqual(cases.map(({ message }) => hex(message)));
    expect(undone.kernels).toEqual(ladderOf(subject));
  });
}

/** From the designers' reference code, for 19 counting bytes under a counting key. */
const MAC_ANSWERS = {
  "lightmac-aes": "4cf30f548d3a6573ee93227d20aae4e1",
  "lightmac-gift": "e46b7625bd084ab2c60df1e896c656f6",
};

export function testMac(subject) {
  const { name } = subject;
  testAgainstModel(subject, "random keys and messages agree with the model, and verify", true);

  test("the reference's answer holds, and a change to any bit of it or its inputs is refused", async () => {
    const genuine = inputs(counting(32), counting(19));
    const [ciphertext] = (await subject.encrypt([genuine])).outputs;
    expect(hex(ciphertext.subarray(19))).toBe(MAC_ANSWERS[name]);
    const forgeries = [
      ...Array.from({ length: 8 * 35 }, (_, bit) => ({
        ...genuine,
        ciphertext: withBitFlipped(ciphertext, bit),
      })),
      ...Array.from({ length: 8 * 32 }, (_, bit) => ({
        ...genuine,
        ciphertext,
        key: withBitFlipped(genuine.key, bit),
      })),
      ...Array.from(ciphertext, (_, end) => ({ ...genuine, ciphertext: ciphertext.slice(0, end) })),
    ];
    expect((await subject.decrypt(forgeries)).outputs).toEqual(forgeries.map(() => null));
  });

  if (!HAS_VECTORS || subject.isSanitized) return;
  test("the long vectors in LWC_VECTORS hold", async () => {
    const cases = some(
      longVectors(name).map(({ seed, messageLength, tag }) => ({
        ...seeded(seed, 32, messageLength),
        tag,
      })),
      fitFor(subject),
    );
    const { outputs } = await subject.encrypt(cases);
    expect(outputs.map((output) => hex(output.subarray(-16)))).toEqual(cases.map(({ tag }) => tag));
  });
}

const GIFT_INPUTS = [
  ["00000000000000000000000000000000", "00000000000000000000000000000000"],
  ["fedcba9876543210fedcba9876543210", "fedcba9876543210fedcba9876543210"],
  ["d0f5c59a7700d3e799028fa9f90ad837", "e39c141fa57dba43f08a85b6a91f86c1"],
];

/** Key, input and output: FIPS 197's, and those of GIFT's designers in both byte orders. */
const CIPHER_ANSWERS = {
  aes128: [
    [
      "2b7e151628aed2a6abf7158809cf4f3c",
      "3243f6a8885a308d313198a2e0370734",
      "3925841d02dc09fbdc118597196a0b32",
    ],
    [
      "000102030405060708090a0b0c0d0e0f",
      "00112233445566778899aabbccddeeff",
      "69c4e0d86a7b0430d8cdb78070b4c55a",
    ],
  ],
  gift128: [
    "cd0bd738388ad3f668b15a36ceb6ff92",
    "8422241a6dbf5a9346af468409ee0152",
    "13ede67cbdcc3dbf400a62d6977265ea",
  ].map((output, i) => [...GIFT_INPUTS[i], output]),
  giftb128: [
    "5e8e3a2e1697a77dcc0b89dcd97a64ee",
    "22581437e5e961ef6d125046c5f20788",
    "da1dc8873823e325c4b4a77c1a73330e",
  ].map((output, i) => [...GIFT_INPUTS[i], output]),
};

export function testCipher(subject) {
  const isAes = subject.name === "aes128";
  testAgainstModel(
    subject,
    `random keys and blocks agree with ${isAes ? "node:crypto, both ways" : "the model"}`,
    isAes,
  );

  test("the published answers hold, alone and in a batch", async () => {
    for (const copies of [1, 9]) {
      const answers = CIPHER_ANSWERS[subject.name];
      const cases = answers.map(([key, block]) =>
        inputs(fromHex(key), fromHex(block.repeat(copies))),
      );
      expect((await subject.encrypt(cases)).outputs.map(hex)).toEqual(
        answers.map(([, , output]) => output.repeat(copies)),
      );
    }
  });
}

/** Every size of piece, for a subject that takes a `plan` of them. */
export function testMacInPieces(name: string, encrypt) {
  test("any split into pieces gives the same tag", async () => {
    const { cases, answers } = randomCases(name);
    const planned = cases.map((each, i) => {
      const [length, piece] = [
        each.message.length,
        each.message.length > 3000 ? 5003 : 1 + (i % 27),
      ];
      const pieces = Array.from({ length: Math.floor(length / piece) }, () => piece);
      return { ...each, plan: [...pieces, 0, length % piece] };
    });
    expect((await encrypt(planned)).outputs.map(hex)).toEqual(answers.map(hex));
  });
}
