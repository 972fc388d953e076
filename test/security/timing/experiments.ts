/**
 * Fixed against random. Both classes are prepared by the same code, in a random order and well
 * before they are timed, so that they differ in nothing but the secret's value.
 */
import { randomBytes } from "node:crypto";
import type { Sample } from "./statistics.js";
import type { Subject } from "./subjects.js";

type Call = () => unknown;

/** Gives the way to prepare one call. `mask` is 0 in the fixed class and 0xff in the other. */
type Experiment = (
  subject: Subject,
  length: number,
) => Promise<(mask: number) => Call | Promise<Call>>;

const ROUND_CALLS = 200;

function masked(length: number, mask: number): Uint8Array {
  const bytes = new Uint8Array(randomBytes(length));
  for (let i = 0; i < length; i++) bytes[i] = (bytes[i] as number) & mask;
  return bytes;
}

const EXPERIMENTS = {
  expansion: async (subject) => (mask) => {
    const raw = masked(subject.keyLength, mask);
    return () => subject.importKey(raw);
  },
  key: async (subject, length) => {
    const message = new Uint8Array(length);
    return async (mask) => {
      const { run } = await subject.importKey(masked(subject.keyLength, mask));
      return () => run(message);
    };
  },
  message: async (subject, length) => {
    const { run } = await subject.importKey(new Uint8Array(subject.keyLength));
    return (mask) => {
      const message = masked(length, mask);
      return () => run(message);
    };
  },
  /** The tag is wrong in its first byte, or only in its last. */
  tag: async ({ importKey, keyLength, tagLength, tagComesFirst }, length) => {
    const { run, accepts } = await importKey(randomBytes(keyLength));
    const message = randomBytes(length);
    const genuine = run(message);
    if (!accepts?.(genuine, message)) throw new Error("The genuine tag was refused.");
    const first = tagComesFirst ? 0 : genuine.length - tagLength;
    const last = first + tagLength - 1;
    return (mask) => {
      const forged = genuine.slice();
      forged[first] = (genuine[first] as number) ^ (~mask & 1);
      forged[last] = (genuine[last] as number) ^ (mask & 1);
      return () => accepts(forged, message);
    };
  },
} satisfies Record<string, Experiment>;

export type Secret = keyof typeof EXPERIMENTS;

export function secretsOf({ keyLength, tagLength }: Subject): Secret[] {
  const ofKey: Secret[] = keyLength > 0 ? ["expansion", "key"] : [];
  return tagLength > 0 ? [...ofKey, "message", "tag"] : [...ofKey, "message"];
}

async function timeRound(prepare: Awaited<ReturnType<Experiment>>): Promise<Sample[]> {
  const masks = Array.from(randomBytes(ROUND_CALLS), (byte) => (byte & 1) * 0xff);
  const calls: Call[] = [];
  for (const mask of masks) calls.push(await prepare(mask));
  const times = new Float64Array(ROUND_CALLS);
  for (const [i, call] of calls.entries()) {
    const start = performance.now();
    const result = call();
    if (result instanceof Promise) await result;
    times[i] = performance.now() - start;
  }
  return masks.map((mask, i) => ({ isFixed: mask === 0, time: times[i] as number }));
}

/** The first round only warms up. */
export async function collect(
  subject: Subject,
  secret: Secret,
  length: number,
  calls: number,
): Promise<Sample[]> {
  const prepare = await EXPERIMENTS[secret](subject, length);
  await timeRound(prepare);
  const samples: Sample[] = [];
  while (samples.length < calls) samples.push(...(await timeRound(prepare)));
  return samples;
}
