/** What a reader says of envelopes that it cannot open, in the order of docs/keyring.md. */
import * as lwc from "elephant-lwc";
import { readEnvelope } from "elephant-lwc/keyring";
import { decryptStream, encryptStream } from "elephant-lwc/stream";
import fc from "fast-check";
import { afterEach, describe, expect, test } from "vitest";
import { withBitFlipped } from "../support/conformance.js";
import {
  BODIES,
  codeOf,
  EVERY_ALGORITHM,
  passphraseWith,
  readWhole,
  ringWith,
  SECRET,
  whole,
} from "../support/envelopes.js";
import { expectMemoryWiped } from "../support/instances.js";
import { lwcError, runScript } from "../support/library.js";
import { checkProperty, edited, expectRefuted, FUZZ } from "../support/properties.js";
import { counting } from "../support/vectors.js";

const [FORMAT, FORGED] = ["UNSUPPORTED_FORMAT", "AUTHENTICATION_FAILED"];
const data = counting(3);
const algorithms = [lwc.delirium, lwc.dumbo];
const ring = await ringWith({ keys: { 4: counting(16), 5: SECRET }, algorithms });
const passphrase = await passphraseWith({ maxCost: 10, algorithms });

const KINDS = [];
for (const [lock, key] of Object.entries({ keyring: ring, passphrase })) {
  for (const [body, { seal, open }] of Object.entries(BODIES)) {
    const sealed = await seal(key, data);
    const kind = sealed[3];
    KINDS.push({ lock, body, key, kind, sealed, open, way: "whole" });
    if (body === "stream")
      KINDS.push({ lock, body, key, kind, sealed, open: readWhole, way: "file" });
  }
}

afterEach(expectMemoryWiped);

/** The code for a header that differs from a genuine one of `kind`, or undefined for no change. */
function expectedCode(bytes: Uint8Array, { kind, sealed }) {
  const [magic = 0xe1, version = 1, algorithm = 3, found = kind, ...lock] = bytes.subarray(0, 8);
  const id = lock.length === 4 ? Buffer.from(lock).readUInt32BE() : undefined;
  const [cost = 10, ...zeros] = lock;
  const hasBadLock = kind & 2 ? cost < 10 || cost > 20 || zeros.some(Boolean) : id === 0;
  const isKnown = magic === 0xe1 && version === 1 && [1, 3].includes(algorithm);
  if (!isKnown || found !== kind || hasBadLock) return FORMAT;
  if (kind & 1 && bytes.length < 64) return "TRUNCATED";
  if (!(kind & 1) && bytes.length < 64 + (algorithm === 1 ? 8 : 16)) return FORGED;
  if (kind & 2 && cost > 10) return "TOO_LARGE";
  if (!(kind & 2) && id !== 4 && id !== 5) return "UNKNOWN_KEY";
  if (Buffer.compare(bytes.subarray(0, 64), sealed.subarray(0, 64))) return "WRONG_KEY";
}

describe.each(KINDS)("a $lock's $body, read as a $way", (subject) => {
  const { key, sealed, open, lock, body } = subject;
  const codeFor = (bytes) => codeOf(() => open(key, bytes));
  const BODY_CODES = body === "stream" ? [FORMAT, "WRONG_KEY", FORGED] : [FORGED];

  test("is refused with any bit flipped", async () => {
    expect(await codeFor(sealed)).toBe("opened");
    for (let bit = 0; bit < 8 * sealed.length; bit++) {
      const damaged = withBitFlipped(sealed, bit);
      const expected = expectedCode(damaged, subject);
      expect(await codeFor(damaged), `bit ${bit}`).toBeOneOf(expected ? [expected] : BODY_CODES);
    }
  });

  test("is refused when cut anywhere, or extended", async () => {
    const lastTagAt = sealed.length - data.length;
    for (let length = 0; length < sealed.length; length++) {
      const expected = body === "stream" && length < lastTagAt ? "TRUNCATED" : FORGED;
      expect(await codeFor(sealed.subarray(0, length)), `length ${length}`).toBe(expected);
    }
    expect(await codeFor(Uint8Array.of(...sealed, 0))).toBe(FORGED);
  });

  test("needs its associated data", async () => {
    expect(await codeOf(() => open(key, sealed, { associatedData: "a" }))).toBe(FORGED);
  });

  const bytes = fc.oneof(fc.nat(21), fc.nat(255));
  const damage = fc
    .tuple(
      fc.array(fc.tuple(fc.oneof(fc.nat(7), fc.nat(63)), bytes), { minLength: 1, maxLength: 3 }),
      fc.oneof(fc.nat(9), fc.nat(85), fc.constant(sealed.length)),
    )
    .map(([changes, length]) => {
      const copy = sealed.slice();
      for (const [at, byte] of changes) copy[at] = byte;
      return copy.subarray(0, length);
    })
    .filter((damaged) => expectedCode(damaged, subject) !== undefined);
  const saysTheFirstFault = (reader) =>
    fc.asyncProperty(damage, async (damaged) => {
      expect(await reader(damaged)).toBe(expectedCode(damaged, subject));
    });

  test("gives the first of several faults", FUZZ, () =>
    checkProperty(`${lock} ${body}`, saysTheFirstFault(codeFor), lock === "keyring" ? 1500 : 300),
  );

  test("control: a reader that minds the length first is caught", () =>
    expectRefuted(
      saysTheFirstFault(async (damaged) => (damaged.length < 64 ? FORGED : codeFor(damaged))),
      300,
    ));
});

test("readEnvelope gives what the bytes say, or a code", FUZZ, () =>
  checkProperty(
    "readEnvelope",
    fc.asyncProperty(
      fc.tuple(fc.nat(6), fc.nat(4), fc.nat(22), fc.constantFrom(0, 0, 255), fc.nat(70)),
      async ([id, kind, first, last, length]) => {
        const header = Buffer.alloc(70);
        header.set([0xe1, 1, id, kind, first, 0, 0, last]);
        const isLockKnown = kind & 2 ? first >= 10 && first <= 20 && !last : first + last > 0;
        const algorithm = ["dumbo", "jumbo", "delirium", "xoodyak", "ascon-aead128"][id - 1];
        const start = header.subarray(0, Math.max(length, 8));
        for (const form of [start, start.toString("base64")]) {
          const code = await codeOf(() => readEnvelope(form));
          if (!algorithm || kind > 3 || !isLockKnown) expect(code).toBe(FORMAT);
          else if (length < 64) expect(code).toBe(kind & 1 ? "TRUNCATED" : FORGED);
          else
            expect(readEnvelope(form)).toStrictEqual({
              algorithm,
              body: kind & 1 ? "stream" : "message",
              ...(kind & 2 ? { cost: first } : { keyId: header.readUInt32BE(4) }),
            });
        }
      },
    ),
    5000,
  ),
);

describe("an envelope's text", () => {
  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  const texts = ["a", "ab", "abc"].map((text) => ring.sealTextSync(text));

  test.each(texts)("is refused when cut, or with another last digit or one more", (text) => {
    for (let length = 0; length < text.length; length++)
      expect(() => ring.openTextSync(text.slice(0, length))).toThrow(lwcError(FORGED));
    for (const digit of DIGITS) {
      for (const other of [text + digit, text.slice(0, -1) + digit].filter((t) => t !== text))
        expect(() => ring.openTextSync(other)).toThrow(lwcError(FORGED));
    }
  });

  test("takes little of the heap, whatever its digits", () => {
    const source = `
      import { createKeyring } from "elephant-lwc/keyring";
      const ring = await createKeyring({ keys: { 1: new Uint8Array(16) }, primary: 1 });
      const error = await ring.openText("-_".repeat(2 ** 21)).catch((error) => error);
      console.log(JSON.stringify(error.code));`;
    expect(runScript(source, ["--max-old-space-size=48"])).toBe(FORMAT);
  });

  test("opens after edits only if they leave its digits as they were", FUZZ, () =>
    checkProperty(
      "text form",
      fc.asyncProperty(
        edited(fc.constantFrom(...texts), fc.constantFrom(..."A+/-_= \n\u00e9\ud800")),
        async (text) => {
          const digits = text
            .trim()
            .replace(/={1,2}$/, "")
            .replaceAll("+", "-")
            .replaceAll("/", "_");
          const code = await codeOf(() => ring.openTextSync(text));
          expect(code === "opened").toBe(texts.includes(digits));
          expect(code).toBeOneOf(["opened", FORMAT, FORGED, "WRONG_KEY", "UNKNOWN_KEY"]);
        },
      ),
      3000,
    ),
  );
});

test("a refusal says what would open the envelope", async () => {
  const [message, stream, , locked] = KINDS.map(({ sealed }) => sealed);
  const key = lwc.delirium.importKeySync(counting(16));
  const foreign = await ringWith({ algorithms: EVERY_ALGORITHM.toReversed() });
  for (const [call, cause] of [
    [() => ring.open(locked), /needs a passphrase: use elephant-lwc\/passphrase/],
    [() => passphrase.open(message), /needs a keyring: use elephant-lwc\/keyring/],
    [() => ring.open(stream), /holds a stream: use decryptStream/],
    [() => whole(ring.decryptStream(), message), /holds a message: use open/],
    [() => ring.open(foreign.sealSync(data)), /needs ascon-aead128: add it to algorithms/],
    [() => ring.open(Buffer.from(ring.sealTextSync("a"))), /openText/],
    [async () => ring.openStream(await whole(encryptStream(key), data)), /stream of a bare key/],
    [() => whole(decryptStream(key), stream), /keyring or a passphrase opens/],
    [() => ring.open(Buffer.from(`\ufeff${message}`, "utf16le")), /UTF-16/],
    [() => whole(decryptStream(key), Buffer.from("\ufefflwc-strm", "utf16le").swap16()), /UTF-16/],
    [() => ring.openText("{secret}"), /neither base64url nor base64/],
    [() => ring.openText(ring.sealTextSync("a").replace(/.{76}/, "$&\n")), /line break/],
  ]) {
    await expect(call()).rejects.toEqual(lwcError(FORMAT, cause));
  }
  const later = await ringWith({ keys: { 4000000000: SECRET }, primary: 4e9 });
  expect(() => ring.openSync(later.sealSync(data))).toThrow(lwcError("UNKNOWN_KEY", /4000000000/));
});

test("a wrong key comes before a stream's own faults", async () => {
  const other = await ringWith({ keys: { 5: counting(32) } });
  for (const open of [BODIES.stream.open, readWhole])
    expect(await codeOf(() => open(other, KINDS[1].sealed.subarray(0, 70)))).toBe("WRONG_KEY");
});

test.each(EVERY_ALGORITHM)(
  "a stream of $name opens when it comes a byte at a time",
  async (aead) => {
    const sealed = await BODIES.stream.seal(await ringWith({ algorithms: [aead] }), data);
    const reader = await ringWith({ algorithms: EVERY_ALGORITHM });
    const bytes = ReadableStream.from(Array.from(sealed, (byte) => Uint8Array.of(byte)));
    const opened = new Response(bytes.pipeThrough(reader.decryptStream()));
    expect(new Uint8Array(await opened.arrayBuffer())).toEqual(data);
  },
);
