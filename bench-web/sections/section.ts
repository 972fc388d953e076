import type { Trial } from "../measure.js";
import type { PacketPeer } from "../packets/peers.js";

/** A group of trials that makes one table. */
export interface Section {
  readonly name: string;
  readonly title: string;
  readonly unit: "MB/s" | "µs an item";
  /** Whether it runs only when asked for by name. */
  readonly isOptional?: boolean;
  /** Whether it has too many trials for each to be a column. */
  readonly isTall?: boolean;
  readonly trials: (hostPeers: readonly PacketPeer[]) => AsyncIterable<Trial>;
}

export function sizeLabel(bytes: number): string {
  if (bytes >= 2 ** 20 && bytes % 2 ** 20 === 0) return `${bytes / 2 ** 20} MiB`;
  return bytes >= 1024 && bytes % 1024 === 0 ? `${bytes / 1024} KiB` : `${bytes} B`;
}
