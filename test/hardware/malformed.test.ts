/** What docs/hardware.md promises of malformed input: one failure, and then a working core. */
import { beforeAll, describe, test } from "vitest";
import { type Cipher, CORES } from "../../native/hdl/tools/cores.js";
import { FLAG, header, instruction, OPCODE, SEGMENT } from "../../native/hdl/tools/framing.js";
import { buildSimulator, type Simulator } from "../../native/hdl/tools/simulator.js";
import { concatenate, hex, type Vectors, type Word } from "../../native/hdl/tools/vectors.js";
import { expectAnswers, expectRuns } from "./bench.js";
import {
  bothWays,
  decrypt,
  encrypt,
  FAILED,
  hash,
  hashed,
  type Message,
  message,
  range,
  refused,
  SAME_KEY,
} from "./operations.js";

const END_OF_INPUT = FLAG.endOfInput << 24;
const END_OF_TYPE = FLAG.endOfType << 24;
const LAST = FLAG.last << 24;
const PARTIAL = 1 << 27;
/** With any of these a word is no header, and its length means nothing. */
const RESERVED_BITS = range(8).map((i) => 1 << (16 + i));

const ACTIVATE = instruction(OPCODE.activateKey);
const LOAD = instruction(OPCODE.loadKey);

const word = (value: number): Word => ({ kind: "HDR", value: value >>> 0 });
const typeOf = ({ value }: Word): number => value >>> 28;
const isReserved = ({ value }: Word): boolean => RESERVED_BITS.some((bit) => value & bit);
const fails = (pdi: readonly Word[]): Vectors => ({ pdi, sdi: [], do: [FAILED] });

/** A header with data that would show in the output if the core obeyed it. */
function withTraps(head: Word, trap = instruction(OPCODE.encrypt)): Word[] {
  const count = isReserved(head) ? 0 : Math.ceil((head.value & 0xffff) / 4);
  return [head, ...range(count).map((): Word => ({ ...trap, kind: "DAT" }))];
}

/** An operation that loads no key, as far as one of its headers. */
interface Cut {
  readonly before: readonly Word[];
  readonly head: Word;
  readonly laterHeads: readonly Word[];
  /** The answer to the segments before it. */
  readonly output: readonly Word[];
}

function cutsOf({ pdi, do: output }: Vectors): Cut[] {
  const isHeader = ({ kind }: Word): boolean => kind === "HDR";
  const isText = (head: Word): boolean =>
    typeOf(head) === SEGMENT.plaintext || typeOf(head) === SEGMENT.ciphertext;
  // Text comes out as it went in, word for word, and nothing comes out before it.
  const textAt = pdi.findIndex((each) => isHeader(each) && isText(each));
  return [...pdi.entries()]
    .filter(([, each]) => isHeader(each))
    .map(([at, head]) => ({
      before: pdi.slice(0, at),
      head,
      laterHeads: pdi.slice(at + 1).filter(isHeader),
      output: textAt >= 0 && at > textAt ? output.slice(0, at - textAt) : [],
    }));
}

/** Fails at the cut, where `rest` takes over. */
function failing({ before, head, output }: Cut, rest: readonly Word[]): Vectors {
  const label = `${rest[0] ? hex(rest[0].value) : "nothing"} for ${hex(head.value)}`;
  return { pdi: [...before, ...rest], sdi: [], do: [...output, { ...FAILED, label }] };
}

/** Every way to get the header wrong. */
function defectsOf({ head, laterHeads }: Cut): Word[] {
  const { value } = head;
  const types = range(16).filter((type) => type !== typeOf(head));
  const isFixed = typeOf(head) === SEGMENT.nonce || typeOf(head) === SEGMENT.tag;
  const lengthBits = range(10).map((bit) => value ^ (1 << bit));
  return [
    ...types.map((type) => (value & 0x0fffffff) | (type << 28)),
    ...[PARTIAL, ...RESERVED_BITS].map((bit) => value | bit),
    ...(isFixed ? [...lengthBits, value & ~END_OF_TYPE] : []),
    ...(value & END_OF_TYPE ? [] : [value + 1, value + 2, value + 3]),
    ...(laterHeads.length > 0 ? [value | LAST] : []),
  ].map(word);
}

/** Each kind of operation, with two segments for each string that may have several. */
async function segmented(cipher: Cipher): Promise<Vectors[]> {
  const changes = { ...SAME_KEY, adSegments: [4], messageSegments: [4] };
  const operations = bothWays(await message(cipher, 5, 10), changes);
  return cipher.hashes ? [...operations, hash(await hashed(10), [4])] : operations;
}

describe.for(CORES)("$name", (core) => {
  const { cipher } = core;
  let simulator: Simulator;
  let sealed: Message;
  let cuts: Cut[];
  /** Shows that the core works, and still has the key that `sealed` loads. */
  let probe: Vectors;
  beforeAll(async () => {
    simulator = await buildSimulator(core);
    sealed = await message(cipher, 1, 3);
    cuts = (await segmented(cipher)).flatMap(cutsOf);
    probe = encrypt(sealed, SAME_KEY);
  });

  const expectEachToLeaveTheKey = (cases: readonly Vectors[]): Promise<unknown> =>
    expectAnswers(simulator, [encrypt(sealed), ...cases.flatMap((each) => [each, probe])]);

  const strayWords = (): Word[] => {
    const known: number[] = [OPCODE.encrypt, OPCODE.decrypt, OPCODE.activateKey];
    if (cipher.hashes) known.push(OPCODE.hash);
    return [
      ...range(16).flatMap((code) => (known.includes(code) ? [] : [instruction(code)])),
      ...known.flatMap((code) => range(28).map((bit) => word((code << 28) | (1 << bit)))),
      word(-1),
    ];
  };

  test("a word that is no instruction gives one failure", async () => {
    await expectEachToLeaveTheKey(strayWords().map((stray) => fails([stray])));
  });

  test("the segments after such a word are skipped, and their data is not obeyed", async () => {
    const [{ head, laterHeads }] = cuts as [Cut];
    const segments = [head, ...laterHeads].flatMap((each) => withTraps(each));
    await expectEachToLeaveTheKey(strayWords().map((stray) => fails([stray, ...segments])));
  });

  test("segments without an instruction give one failure, and their data is not obeyed", async () => {
    // A hash's segment that is not its last cannot be told from a damaged instruction.
    const keyed = cuts.filter(({ head }) => typeOf(head) !== SEGMENT.hashMessage);
    await expectEachToLeaveTheKey(
      keyed.map(({ head, laterHeads }) =>
        fails([head, ...laterHeads].flatMap((each) => withTraps(each))),
      ),
    );
  });

  if (cipher.hashes) {
    test("the header of an empty first segment of a hash is the instruction to activate a key", async () => {
      const { pdi, sdi, do: output } = encrypt(await message(cipher, 0, 0, "other"));
      const start = [instruction(OPCODE.hash), header(SEGMENT.hashMessage, 0, 0)];
      await expectAnswers(simulator, [fails(start), { pdi: pdi.slice(1), sdi, do: output }]);
    });
  } else {
    test("a hash gives one failure", async () => {
      const lengths = [0, 1, 40];
      const inputs = await Promise.all(lengths.map((length) => hashed(length)));
      await expectEachToLeaveTheKey(inputs.map((input) => refused(hash(input))));
    });
  }

  test("before the first key, each encryption or decryption gives one failure", async () => {
    const keyed = (await segmented(cipher)).slice(0, 2);
    await expectAnswers(simulator, [...keyed.map(refused), ...bothWays(sealed)]);
  });

  test("a wrong header gives one failure, and the rest of its operation is skipped", async () => {
    const cases = cuts.flatMap((cut) =>
      defectsOf(cut).map((wrong) => {
        const heads = wrong.value & LAST ? [wrong] : [wrong, ...cut.laterHeads];
        return failing(
          cut,
          heads.flatMap((head) => withTraps(head)),
        );
      }),
    );
    await expectEachToLeaveTheKey(cases);
  });

  test("that failure does not wait for the header's data", async () => {
    const activation = { pdi: [ACTIVATE], sdi: encrypt(sealed).sdi, do: [] };
    const longer = ({ head }: Cut): Word[] =>
      typeOf(head) === SEGMENT.nonce ? range(6).map((i) => word(head.value | (1024 << i))) : [];
    const cases = cuts.flatMap((cut) =>
      [...defectsOf(cut), ...longer(cut)].map((wrong) => failing(cut, [wrong])),
    );
    await expectRuns(
      simulator,
      cases.map((each) => ({ vectors: concatenate([activation, each]), quietCycles: 50 })),
    );
  });

  test("skipping ends with the segment marked Last, or at a word that is no header", async () => {
    const unknown = instruction(0);
    const [inner, last] = [0, FLAG.last].map((flag) => header(SEGMENT.ad, flag, 5)) as [Word, Word];
    const skipped = [unknown, ...withTraps(inner), header(SEGMENT.ad, FLAG.endOfType, 0)];
    const noHeaders = [
      header(SEGMENT.ad, 0, 0),
      ...RESERVED_BITS.map((bit) => word(last.value | bit)),
    ];
    await expectEachToLeaveTheKey([
      fails(skipped),
      fails([unknown, ...withTraps(header(SEGMENT.ad, FLAG.last, 0xffff))]),
      concatenate([fails([...skipped, ...withTraps(last)]), fails(withTraps(inner))]),
      ...noHeaders.map((each) => concatenate([fails(skipped), fails([each])])),
    ]);
  });

  test("an operation that an instruction cuts short fails, and the instruction runs", async () => {
    const others = [probe, decrypt(sealed, SAME_KEY), encrypt(sealed)];
    if (cipher.hashes) others.push(hash(await hashed(3)));
    await expectEachToLeaveTheKey(
      cuts.flatMap((cut) => others.map((other) => concatenate([failing(cut, []), other]))),
    );
  });

  test("a failure at any word of a block leaves nothing behind for the next operation", async () => {
    const cases: Vectors[] = [];
    for (const length of range(27).map((i) => 4 * i + 4)) {
      const inAd = encrypt(await message(cipher, length, 0), { ...SAME_KEY, adSegments: [length] });
      const text = await message(cipher, 108 - length, length);
      const inText = bothWays(text, { ...SAME_KEY, messageSegments: [length] });
      const inHash = cipher.hashes ? [hash(await hashed(length), [length])] : [];
      for (const operation of [inAd, ...inText, ...inHash]) {
        const all = cutsOf(operation);
        const cut = all[all.findIndex(({ head }) => !(head.value & END_OF_TYPE)) + 1] as Cut;
        cases.push(failing(cut, []));
      }
    }
    await expectEachToLeaveTheKey(cases);
  });

  test("end of input is ignored on every header", async () => {
    const operations = [...bothWays(await message(cipher, 0, 0)), ...(await segmented(cipher))];
    const { pdi, sdi, do: output } = concatenate(operations);
    const variants = [0, END_OF_INPUT].map((flag) => {
      const marked = (each: Word): Word =>
        each.kind === "HDR" ? word((each.value & ~END_OF_INPUT) | flag) : each;
      return { pdi: pdi.map(marked), sdi: sdi.map(marked), do: output };
    });
    await expectAnswers(simulator, variants);
  });

  describe("on sdi", () => {
    const keyHeader = header(SEGMENT.key, FLAG.endOfInput | FLAG.endOfType | FLAG.last, 16);
    const wrongInstructions = [
      ...range(16).flatMap((code) => (code === OPCODE.loadKey ? [] : [instruction(code)])),
      ...range(28).map((bit) => word(LOAD.value | (1 << bit))),
    ];

    async function expectEachToLoseTheKey(wrongKeys: readonly Word[][]): Promise<void> {
      const keyless = bothWays(sealed, SAME_KEY).map(refused);
      if (cipher.hashes) keyless.push(hash(await hashed(1)));
      await expectAnswers(simulator, [
        encrypt(sealed),
        ...wrongKeys.flatMap((sdi) => [
          { pdi: [ACTIVATE], sdi, do: [] },
          ...keyless,
          encrypt(sealed),
        ]),
      ]);
    }

    test("a wrong instruction leaves no key, until the next good one", async () => {
      await expectEachToLoseTheKey(wrongInstructions.map((wrong) => [wrong]));
    });

    test("the segment after a wrong instruction is dropped", async () => {
      const segment = withTraps(keyHeader, LOAD);
      await expectEachToLoseTheKey(wrongInstructions.map((wrong) => [wrong, ...segment]));
    });

    test("a key without its instruction is dropped, and leaves no key", async () => {
      await expectEachToLoseTheKey([withTraps(keyHeader, LOAD)]);
    });

    test("a wrong header leaves no key, and is dropped with its data", async () => {
      const { value } = keyHeader;
      const types = range(16).filter((type) => type !== SEGMENT.key);
      const wrongHeaders = [
        ...types.map((type) => (value & 0x0fffffff) | (type << 28)),
        ...range(10).map((bit) => value ^ (1 << bit)),
        ...[PARTIAL, ...RESERVED_BITS].map((bit) => value | bit),
        value & ~END_OF_TYPE,
      ];
      await expectEachToLoseTheKey(
        wrongHeaders.map((wrong) => [LOAD, ...withTraps(word(wrong), LOAD)]),
      );
    });
  });
});
