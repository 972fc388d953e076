/** Every core gives the package's answers, however its input is cut up and held back. */
import { beforeAll, describe, expect, test } from "vitest";
import { CORES } from "../../native/hdl/tools/cores.js";
import { instruction, OPCODE, STATUS } from "../../native/hdl/tools/framing.js";
import { buildSimulator, type Outcome, type Simulator } from "../../native/hdl/tools/simulator.js";
import { concatenate, type Vectors, type Word } from "../../native/hdl/tools/vectors.js";
import { HAS_VECTORS, IS_ENDURANCE } from "../support/settings.js";
import { seededBytes } from "../support/vectors.js";
import { eachAndAll, expectAnswers, expectRuns, folderNamed, foldersOf, runsOf } from "./bench.js";
import {
  adBoundaries,
  bothWays,
  decrypt,
  encrypt,
  forged,
  hash,
  hashed,
  message,
  PACKAGE,
  range,
  SAME_KEY,
  seededNumbers,
} from "./operations.js";

/** Delirium's blocks meet words in the same way again after 100 bytes. */
const LENGTHS = range(IS_ENDURANCE ? 310 : 135);

const around = (lengths: readonly number[]): number[] => lengths.flatMap((n) => [n - 1, n, n + 1]);

/** Sets the bytes of each last word that its header's length leaves out. */
function withJunk({ pdi, ...others }: Vectors): Vectors {
  let left = 0;
  const fill = (word: Word): Word => {
    left = word.kind === "HDR" ? word.value & 0xffff : left - 4;
    const isPartial = word.kind === "DAT" && left < 0;
    return isPartial ? { ...word, value: (word.value | ~(-1 << (-8 * left))) >>> 0 } : word;
  };
  return { ...others, pdi: pdi.map(fill) };
}

/** The data of one operation's output segments, joined, and its status. */
function unframe({ output }: Outcome): { bytes: Buffer; status: number } {
  const words = Buffer.alloc(4 * output.length);
  for (const [i, { value }] of output.entries()) words.writeUInt32BE(value, 4 * i);
  const parts: Buffer[] = [];
  let at = 0;
  while (at < words.length - 4) {
    const length = words.readUInt16BE(at + 2);
    parts.push(words.subarray(at + 4, at + 4 + length));
    at += 4 + 4 * Math.ceil(length / 4);
  }
  return { bytes: Buffer.concat(parts), status: words.readUInt32BE(at) };
}

describe.for(CORES)("$name", (core) => {
  const { cipher } = core;
  const block = cipher.blockBytes;
  let simulator: Simulator;
  beforeAll(async () => {
    simulator = await buildSimulator(core);
  });

  test.runIf(HAS_VECTORS)("its cipher's folders replay, with and without stalls", async () => {
    const runs = foldersOf(cipher).flatMap((vectors) => runsOf([vectors]));
    await expectRuns(simulator, runs);
  });

  if (cipher.name === "dumbo") {
    test.runIf(HAS_VECTORS)("the folder of Elephant v1 fails at its first tag", async () => {
      const { failure } = await simulator.run({ vectors: folderNamed("dumbo-v1") });
      expect(failure?.message).toMatch(/^case 1 .*word 3 \(DAT.*expected \w{8}, got \w{8}/);
    });
  }

  test("every length of associated data and of text gives the package's answer", async () => {
    const below = seededNumbers("lengths");
    const messages = await Promise.all(
      LENGTHS.flatMap((n) => [message(cipher, n, below(30)), message(cipher, below(30), n)]),
    );
    await expectAnswers(
      simulator,
      messages.flatMap((each, i) => bothWays(each, i === 0 ? {} : SAME_KEY)),
    );
  });

  test("associated data and text may each be empty or end at a block, in any pairing", async () => {
    const textLengths = [0, 1, ...around([block, 2 * block]), 4 * block];
    const messages = await Promise.all(
      [0, 1, ...around(adBoundaries(cipher, 2))].flatMap((ad) =>
        textLengths.map((text) => message(cipher, ad, text, `${ad} ${text}`)),
      ),
    );
    await expectAnswers(
      simulator,
      messages.flatMap((each) => bothWays(each)),
    );
  });

  test("a string may be cut after any word, even its last", async () => {
    // Both are whole blocks and whole words, so the last cut leaves an empty final segment.
    const adLength = adBoundaries(cipher, 4).findLast((length) => length % 4 === 0) ?? 0;
    const sealed = await message(cipher, adLength, 4 * block);
    const short = await message(cipher, 3, 5);
    const cuts = (length: number): number[][] => range(length / 4 + 1).map((i) => [4 * i]);
    await expectAnswers(simulator, [
      ...bothWays(short, { adSegments: [0, 0], messageSegments: [0, 4, 0, 0] }),
      ...cuts(adLength).flatMap((adSegments) => bothWays(sealed, { adSegments })),
      ...cuts(4 * block).flatMap((messageSegments) => bothWays(sealed, { messageSegments })),
      ...bothWays(await message(cipher, 0, 0), { adSegments: [0], messageSegments: [0] }),
    ]);
  });

  test("random operations in random segments survive stalls on each channel and on all", async () => {
    const below = seededNumbers("random");
    const cuts = (length: number): number[] => {
      if (below(4) === 0) return [];
      const first = 4 * below(Math.floor(Math.min(length, 60) / 4) + 1);
      return [first, ...cuts(length - first)];
    };
    const operations: Vectors[] = [];
    let keyName = "";
    for (const i of range(IS_ENDURANCE ? 500 : 80)) {
      const loadsKey = i === 0 || below(3) === 0;
      if (loadsKey) keyName = `${i}`;
      const [adLength, textLength] = [below(4) && below(100), below(8) && below(140)];
      const sealed = await message(cipher, adLength, textLength, keyName);
      const changes = {
        ...(loadsKey ? {} : SAME_KEY),
        adSegments: cuts(adLength),
        messageSegments: cuts(textLength),
      };
      const forgery = below(3) === 0 ? forged(sealed, below(8 * cipher.tagBytes)) : {};
      operations.push(
        below(2) ? encrypt(sealed, changes) : decrypt(sealed, { ...changes, ...forgery }),
      );
      if (cipher.hashes && below(4) === 0)
        operations.push(hash(await hashed(adLength), cuts(adLength).filter(Boolean)));
    }
    await expectAnswers(simulator, operations, eachAndAll(core));
  });

  test("a message may be longer than the longest segment", async () => {
    const text = await message(cipher, 1, 65_536 + 3);
    const ad = await message(cipher, 4 + 65_535, 1);
    const operations = [
      encrypt(text, { messageSegments: [4] }),
      ...(IS_ENDURANCE ? [decrypt(text, { messageSegments: [65_532] })] : []),
      decrypt(ad, { adSegments: [65_532] }),
      ...(cipher.hashes ? [hash(await hashed(4 + 65_535), [4])] : []),
    ];
    await expectRuns(simulator, [{ vectors: concatenate(operations) }]);
  });

  test("the unused bytes of a last word are ignored, and are zero in the output", async () => {
    const lengths = range(104).filter((length) => length % 4 !== 0);
    const operations: Vectors[] = [];
    for (const length of lengths) {
      operations.push(...bothWays(await message(cipher, length, 104 - length)));
      if (cipher.hashes) operations.push(hash(await hashed(length)));
    }
    expect(withJunk(concatenate(operations))).not.toEqual(concatenate(operations));
    await expectAnswers(simulator, operations.map(withJunk), [[]]);
  });

  test("a key serves until the next, across failed tags and hashes", async () => {
    const [first, second] = [await message(cipher, 5, 30), await message(cipher, 50, 3)];
    const other = await message(cipher, 5, 30, "other");
    await expectAnswers(
      simulator,
      [
        decrypt(first, forged(first, 0)),
        encrypt(second, SAME_KEY),
        ...(cipher.hashes ? [hash(await hashed(40))] : []),
        ...bothWays(first, SAME_KEY),
        ...bothWays(other),
        encrypt(second),
      ],
      eachAndAll(core),
    );
  });

  test("of two keys that are activated in a row, the second serves", async () => {
    const { sdi } = encrypt(await message(cipher, 0, 0, "overwritten"));
    const activation = { pdi: [instruction(OPCODE.activateKey)], sdi, do: [] };
    const operations = [activation, ...bothWays(await message(cipher, 9, 33))];
    await expectAnswers(simulator, [...operations, ...operations], eachAndAll(core));
  });

  test("a tag with any one bit flipped fails, and the right one then passes", async () => {
    const sealed = await message(cipher, 2, 7);
    const forgeries = range(8 * cipher.tagBytes).map((bit) => forged(sealed, bit));
    await expectAnswers(simulator, [
      decrypt(sealed),
      ...forgeries.map((forgery) => decrypt(sealed, { ...SAME_KEY, ...forgery })),
      decrypt(sealed, SAME_KEY),
    ]);
  });

  test("the package opens what the core sealed, and the core what the package sealed", async () => {
    const inputs = await message(cipher, 21, 77, "exchange");
    const key = await PACKAGE[cipher.name].importKey(inputs.key);
    const options = { associatedData: inputs.ad };
    const answer = async (vectors: Vectors) =>
      unframe(await simulator.run({ vectors, compares: false }));

    const { bytes } = await answer(encrypt(inputs));
    expect(await key.open(Buffer.concat([inputs.nonce, bytes]), options)).toEqual(inputs.plaintext);

    const reply = Buffer.from(seededBytes("reply", 58));
    const sealed = await key.seal(reply, options);
    const parts = {
      plaintext: new Uint8Array(reply.length),
      nonce: sealed.subarray(0, cipher.nonceBytes),
      ciphertext: sealed.subarray(cipher.nonceBytes, -cipher.tagBytes),
      tag: sealed.subarray(-cipher.tagBytes),
    };
    expect(await answer(decrypt(inputs, parts))).toEqual({ bytes: reply, status: STATUS.success });
  });

  if (cipher.hashes) {
    test("a hash of any length is the package's, and needs no key", async () => {
      const inputs = await Promise.all(LENGTHS.map((length) => hashed(length)));
      await expectAnswers(
        simulator,
        inputs.map((input) => hash(input)),
      );
    });

    test("a hash's message may be cut after any word, even its last", async () => {
      const input = await hashed(48);
      await expectAnswers(simulator, [
        // Not before its first: that header would be the instruction to activate a key.
        ...range(12).map((i) => hash(input, [4 * i + 4])),
        hash(input, [4, 12, 32]),
      ]);
    });
  }
});
