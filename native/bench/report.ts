/** The native benchmark's results, and their tables. */
export interface Count {
  readonly algorithm: string;
  readonly backend: string;
  readonly unit: "instructions" | "cycles" | "simulated cycles" | "nanoseconds";
  readonly keyCost: number;
  readonly stackBytes: number;
  readonly flashBytes: number | null;
  readonly costs: readonly {
    readonly bytes: number;
    readonly encrypt: number;
    readonly decrypt?: number;
  }[];
  readonly batch?: { readonly items: number; readonly itemBytes: number; readonly encrypt: number };
  readonly keyring?: KeyringCount;
}

/** A program that derives keys, and seals and opens envelopes. */
export interface KeyringCount {
  /** The length of the message that costs `seal`. */
  readonly bytes: number;
  readonly seal: number;
  readonly stackBytes: number;
  readonly flashBytes: number | null;
}

export interface Race {
  readonly algorithm: string;
  readonly backend: string;
  readonly peer: string;
  readonly bytesPerSecond: number;
  readonly peerBytesPerSecond: number;
  readonly ratio: number;
  readonly quartiles: readonly number[];
}

export interface Masking {
  readonly algorithm: string;
  readonly work: string;
  readonly plain: number;
  /** Without `drawing`, which makes the randomness. */
  readonly masked: number;
  readonly drawing: number;
  readonly randomBytes: number;
}

export interface TargetReport {
  readonly target: string;
  readonly ranOn: string;
  readonly compiler: string;
  readonly counts: readonly Count[];
  readonly races: readonly Race[];
  readonly masking: readonly Masking[];
}

type Row = Readonly<Record<string, string>>;

const PER_BYTE_FROM = 1024;

function figure(value: number, decimals = 0): string {
  return value.toLocaleString("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}

/** Names to the left, and figures to the right. */
function table(rows: readonly Row[]): string {
  const heads = Object.keys(rows[0] ?? {});
  const lines = [heads, ...rows.map((row) => Object.values(row))];
  const widths = heads.map((_, i) => Math.max(...lines.map((line) => line[i]?.length ?? 0)));
  const pad = (cell: string, i: number): string =>
    i < 2 ? cell.padEnd(widths[i] ?? 0) : cell.padStart(widths[i] ?? 0);
  return lines.map((line) => line.map(pad).join("  ")).join("\n");
}

function countRow(count: Count): Row {
  const costs = count.costs.map(({ bytes, encrypt, decrypt }): [string, string] => {
    const isPerByte = bytes >= PER_BYTE_FROM;
    const cells = [encrypt, decrypt].map((cost) =>
      cost === undefined ? "-" : isPerByte ? figure(cost / bytes, 1) : figure(cost),
    );
    return [isPerByte ? `a byte at ${bytes / 1024} KiB` : `${bytes} B`, cells.join(" / ")];
  });
  const { batch } = count;
  return {
    algorithm: count.algorithm,
    "back end": count.backend,
    key: figure(count.keyCost),
    ...Object.fromEntries(costs),
    "a byte in a batch": batch ? figure(batch.encrypt / batch.items / batch.itemBytes, 1) : "-",
    "flash, B": count.flashBytes === null ? "-" : figure(count.flashBytes),
    "stack, B": figure(count.stackBytes),
  };
}

function keyringRows({ algorithm, backend, keyring }: Count): Row[] {
  if (keyring === undefined) return [];
  const row = {
    algorithm,
    "back end": backend,
    [`to seal ${keyring.bytes} B`]: figure(keyring.seal),
    "flash, B": keyring.flashBytes === null ? "-" : figure(keyring.flashBytes),
    "stack, B": figure(keyring.stackBytes),
  };
  return [row];
}

function raceRow(race: Race): Row {
  return {
    algorithm: race.algorithm,
    "back end": race.backend,
    "MB/s": figure(race.bytesPerSecond / 1e6),
    "OpenSSL, MB/s": figure(race.peerBytesPerSecond / 1e6),
    ratio: figure(race.ratio, 3),
    quartiles: race.quartiles.map((ratio) => figure(ratio, 3)).join(" to "),
  };
}

function maskingRow({ algorithm, work, plain, masked, drawing, randomBytes }: Masking): Row {
  return {
    algorithm,
    work,
    plain: figure(plain),
    masked: figure(masked),
    ratio: figure(masked / plain, 2),
    "random, B": figure(randomBytes),
    "making those": figure(drawing),
  };
}

export function formatReport({
  target,
  ranOn,
  compiler,
  counts,
  races,
  masking,
}: TargetReport): string {
  const parts = [
    `${target}: ${counts[0]?.unit} to encrypt / decrypt\n${ranOn}; ${compiler}`,
    table(counts.map(countRow)),
    "With a keyring: derivation and envelopes",
    table(counts.flatMap(keyringRows)),
  ];
  if (races[0] !== undefined)
    parts.push(
      `Encrypting 64 KiB, against ChaCha20-Poly1305 in ${races[0].peer}`,
      table(races.map(raceRow)),
    );
  if (masking.length > 0)
    parts.push(
      "On two shares, against the plain build in the same layout",
      table(masking.map(maskingRow)),
    );
  return `${parts.join("\n\n")}\n`;
}
