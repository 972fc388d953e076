/** Derived keys and envelopes in C, through test/c/keyring_driver.c, which describes the format. */
import { describe, expect, test } from "vitest";
import { deriveKey, envelope } from "../model/keyring.js";
import { withBitFlipped } from "./conformance.js";
import { framed, words } from "./fields.js";
import { derivationVectors, envelopeVectors } from "./keyring-vectors.js";
import { oncePerRun } from "./once.js";
import { HAS_VECTORS } from "./settings.js";
import { some } from "./some.js";
import { hex, seededBytes, TAG_LENGTH, WITH_STREAMS } from "./vectors.js";

const KINDS = ["derive", "seal", "open", "write-stream", "read-stream"];
const STATUS = {
  0: "OK",
  1: "AUTH",
  4: "FORMAT",
  5: "WRONG_KEY",
  6: "TRUNCATED",
  12: "UNKNOWN_KEY",
};
const EMPTY = new Uint8Array();

/** In an envelope, and then in the stream that is its body. */
const [ID_AT, SALT_AT, BODY_AT] = [4, 8, 64];
const [STREAM_SALT_AT, STREAM_TAG_AT] = [BODY_AT + 12, BODY_AT + 68];

function encoded({ kind, room, keys, input, algorithm = "", keyId = 0, stream, ...rest }) {
  const { salt = EMPTY, associatedData = EMPTY } = rest;
  return [
    words([KINDS.indexOf(kind), room, stream?.chunkSize ?? 256, keyId, keys.length]),
    ...keys.flatMap(([id, secret]) => [words([id]), framed([secret])]),
    framed([
      Buffer.from(`${algorithm}\0`),
      Buffer.concat([salt, stream?.salt ?? EMPTY]),
      associatedData,
      input,
    ]),
  ];
}

/** For each call its status, and its output in hex. Beyond that, its room must hold only zeros. */
function resultsOf(calls, run) {
  const stdout = run(Buffer.concat(calls.flatMap(encoded)));
  let end = 0;
  return calls.map(() => {
    const [status, length, room] = [0, 4, 8].map((at) => stdout.readUInt32LE(end + at));
    const bytes = stdout.subarray(end + 12, end + 12 + room);
    end += 12 + room;
    if (length > room || bytes.subarray(length).some((byte) => byte !== 0))
      expect.fail(`A call gave out ${length} bytes, but its room holds ${hex(bytes)}.`);
    return `${STATUS[status] ?? status} ${hex(bytes.subarray(0, length))}`.trim();
  });
}

const success = (output: Uint8Array) => `OK ${hex(output)}`.trim();

/** Neither first nor last in a ring is the key that is wanted. */
const OTHER_ID = 3;
const ringOf = ({ keyId, secret }) => [
  [OTHER_ID, seededBytes("first", 32)],
  [keyId, secret],
  [77, seededBytes("last", 16)],
];

const sealing = (each) => ({
  ...each,
  kind: each.stream ? "write-stream" : "seal",
  keys: ringOf(each),
  input: each.plaintext,
  room: each.expected.length,
});

const opening = (each, changes = {}) => ({
  ...each,
  kind: each.stream ? "read-stream" : "open",
  keys: each.cost ? [] : ringOf(each),
  input: each.expected,
  room: each.plaintext.length,
  ...changes,
});

/** Every length of secret and of key, with contexts that end everywhere in a block. */
const derivations = oncePerRun("derivations", () =>
  Array.from({ length: 49 }, (_, i) => {
    const secret = seededBytes(`secret ${i}`, 16 + i);
    const context = seededBytes(`context ${i}`, i === 48 ? 1000 : 2 * i);
    const length = 16 + ((10 * i) % 49);
    return { secret, context, length, expected: deriveKey(secret, context, length) };
  }),
);

function modelCase(
  algorithm: string,
  { secretLength = 32, adLength = 5, length, chunkSize, ...lock },
) {
  const bytes = (label: string, count: number) =>
    seededBytes(`${algorithm} ${length} ${label}`, count);
  const inputs = {
    algorithm,
    secret: bytes("secret", secretLength),
    ...lock,
    salt: bytes("salt", 24),
    plaintext: bytes("plaintext", length),
    associatedData: bytes("ad", adLength),
    ...(chunkSize && { stream: { salt: bytes("stream", 24), chunkSize } }),
  };
  return { ...inputs, expected: envelope(inputs) };
}

/** The first three are those that get damaged. */
const envelopes = oncePerRun("envelopes", (algorithm) =>
  [
    { keyId: 1, length: 3 },
    { keyId: 1, length: 4, chunkSize: 256 },
    { cost: 10, secret: "a passphrase", length: 5 },
    { keyId: 2 ** 32 - 1, secretLength: 16, adLength: 0, length: 0 },
    { keyId: 0x01020304, secretLength: 23, adLength: 70, length: 100 },
    { keyId: 2 ** 31, secretLength: 64, length: 900 },
    { keyId: 256, secretLength: 17, adLength: 0, length: 0, chunkSize: 65536 },
    { keyId: 0x04030201, secretLength: 63, length: 520, chunkSize: 256 },
  ].map((shape) => modelCase(algorithm, shape)),
);

function statusesAfterFlip({ expected, stream }, bit: number) {
  const at = bit >> 3;
  if (at < ID_AT) return ["FORMAT"];
  if (at < SALT_AT) {
    const id = Buffer.from(withBitFlipped(expected, bit)).readUInt32BE(ID_AT);
    return [id === 0 ? "FORMAT" : id === OTHER_ID ? "WRONG_KEY" : "UNKNOWN_KEY"];
  }
  if (at < BODY_AT) return ["WRONG_KEY"];
  if (!stream || at >= STREAM_TAG_AT) return ["AUTH"];
  // A stream's own tests tell these apart. 7 is for chunks that no longer fit the buffer.
  return at < STREAM_SALT_AT ? ["FORMAT", "WRONG_KEY", "7"] : ["WRONG_KEY"];
}

/** `fits` picks the envelopes that the target has room and time for. */
export function testKeyringAnswers(run, fits = (_) => true) {
  function expectKeys(cases) {
    const calls = cases.map(({ secret, context, length }) => ({
      kind: "derive",
      keys: [[0, secret]],
      input: context,
      room: length,
    }));
    expect(resultsOf(calls, run)).toEqual(cases.map(({ expected }) => success(expected)));
  }

  /** There is no scrypt in C. */
  function expectEnvelopes(all) {
    const cases = some(all, fits);
    const keyed = cases.filter(({ cost }) => !cost);
    expect(resultsOf([...keyed.map(sealing), ...cases.map((each) => opening(each))], run)).toEqual([
      ...keyed.map(({ expected }) => success(expected)),
      ...cases.map(({ cost, plaintext }) => (cost ? "FORMAT" : success(plaintext))),
    ]);
  }

  test("derived keys agree with the model", () => expectKeys(derivations()));

  test("it writes the model's envelopes, and opens them", () =>
    expectEnvelopes(WITH_STREAMS.flatMap((name) => envelopes(name))));

  if (HAS_VECTORS)
    test("every key and envelope in LWC_VECTORS holds", () => {
      expectKeys(derivationVectors());
      expectEnvelopes(envelopeVectors());
    });
}

/** A refusal's result is its status alone, so each of these also finds any plaintext. */
function testRefusals(name: string, body: string, run) {
  const isStream = body === "stream";
  const genuine = () => envelopes(name)[isStream ? 1 : 0];
  const open = (changes) =>
    resultsOf(
      changes.map((each) => opening(genuine(), each)),
      run,
    );

  test("every flipped bit is refused, with the status of its field", () => {
    const each = genuine();
    const bits = [...Array(8 * each.expected.length).keys()];
    const results = open(bits.map((bit) => ({ input: withBitFlipped(each.expected, bit) })));
    const wrong = bits.filter((bit) => !statusesAfterFlip(each, bit).includes(results[bit]));
    expect(wrong.map((bit) => `bit ${bit}: ${results[bit]}`)).toEqual([]);
  });

  test("every cut is refused", () => {
    const { expected } = genuine();
    const lengths = [...expected.keys()];
    const lastTagEnd = STREAM_TAG_AT + 2 * TAG_LENGTH[name];
    expect(open(lengths.map((length) => ({ input: expected.subarray(0, length) })))).toEqual(
      lengths.map((length) => (isStream && length < lastTagEnd ? "TRUNCATED" : "AUTH")),
    );
  });

  test("of several faults, the first in the format's order is reported", () => {
    const { expected, keyId, plaintext } = genuine();
    const shortest = BODY_AT + (isStream ? 0 : TAG_LENGTH[name]);
    const input = expected.subarray(0, shortest - 1);
    const otherKind = isStream ? "open" : "read-stream";
    const steps = [
      [{}, success(plaintext)],
      [{ associatedData: EMPTY }, "AUTH"],
      [{ associatedData: EMPTY, keys: [[keyId, seededBytes("another", 32)]] }, "WRONG_KEY"],
      [{ keys: [], input: withBitFlipped(expected, 8 * 40) }, "UNKNOWN_KEY"],
      [{ keys: [], input: expected.subarray(0, shortest) }, "UNKNOWN_KEY"],
      [{ keys: [], input }, isStream ? "TRUNCATED" : "AUTH"],
      [{ keys: [], input, kind: otherKind }, "FORMAT"],
      [{ keys: [], input: input.subarray(0, 4), kind: otherKind }, "FORMAT"],
      [
        { keys: [], input: input.subarray(0, 3), algorithm: name === "jumbo" ? "dumbo" : "jumbo" },
        "FORMAT",
      ],
      [{ keys: [], input: envelopes(name)[2].expected.subarray(0, 4) }, "FORMAT"],
      [{ keys: [], input: Uint8Array.of(0) }, "FORMAT"],
    ];
    expect(open(steps.map(([changes]) => changes))).toEqual(steps.map(([, result]) => result));
  });
}

/**
 * `runOn(backend, input)` gives the driver's output. The reader tells algorithms apart only by their
 * mode and their tag's length, so a slow target damages one envelope with each.
 */
export function testNativeKeyring(backends: string[], runOn, isFast: boolean) {
  describe.each(backends)("keyrings on %s", (backend) =>
    testKeyringAnswers((input) => runOn(backend, input)),
  );
  const subjects = isFast
    ? WITH_STREAMS.flatMap((name) => ["message", "stream"].map((body) => [name, body]))
    : [
        ["dumbo", "message"],
        ["xoodyak", "stream"],
      ];
  describe.each(subjects)("the envelope of a %s %s", (name, body) =>
    testRefusals(name, body, (input) => runOn(backends[0], input)),
  );
}
