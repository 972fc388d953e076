/** A gateway's work: many short packets from many devices, each with its own key. */
import type { Out } from "elephant-lwc";
import { counting, expectBytes } from "../candidates.js";
import type { Contender } from "../measure.js";

export const DEVICES = 1000;

export interface Packet {
  readonly device: number;
  readonly nonce: Out;
  readonly plaintext: Out;
  readonly associatedData: Out | undefined;
  readonly isForged: boolean;
}

export interface Traffic {
  readonly work: string;
  readonly count: number;
  /** The shortest and the longest plaintext. */
  readonly lengths: readonly [number, number];
  readonly adLength?: number;
  readonly isForged?: boolean;
}

export function numbered(length: number, number: number): Out {
  const bytes = counting(length);
  new DataView(bytes.buffer).setUint32(0, number);
  return bytes;
}

/** Devices and lengths come at random, but the same in every run: Park and Miller's generator. */
export function packetsOf({ count, lengths, adLength, isForged = false }: Traffic): Packet[] {
  let state = 1;
  const below = (limit: number): number => {
    state = (state * 48271) % (2 ** 31 - 1);
    return state % limit;
  };
  const [shortest, longest] = lengths;
  return Array.from({ length: count }, (_, i) => ({
    device: below(DEVICES),
    nonce: numbered(12, i),
    plaintext: numbered(shortest + below(longest - shortest + 1), i),
    associatedData: adLength === undefined ? undefined : numbered(adLength, i),
    isForged,
  }));
}

export function asSent(ciphertext: Uint8Array, { isForged }: Packet): Uint8Array {
  return isForged ? ciphertext.reverse() : ciphertext;
}

export function totalBytes(packets: readonly Packet[]): number {
  return packets.reduce((sum, { plaintext }) => sum + plaintext.length, 0);
}

export type Opened = readonly (Uint8Array | null)[];

/** Every contender keeps all its results, and is first checked on the plaintext of each. */
export async function contender<Result>(
  name: string,
  packets: readonly Packet[],
  run: () => Result | Promise<Result>,
  plaintextsOf: (result: Result) => Opened,
): Promise<Contender> {
  const pending = run();
  const opened = plaintextsOf(await pending);
  for (const [i, { plaintext, isForged }] of packets.entries()) {
    if (!isForged) expectBytes(name, opened[i] ?? null, plaintext);
    else if (opened[i] !== null) throw new Error(`${name} accepted a forgery, so it is not timed.`);
  }
  return { name, isAsync: pending instanceof Promise, run };
}

export const asTheyAre = (opened: Opened): Opened => opened;
