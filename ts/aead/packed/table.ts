/** The key table's object. */
import { asBytes } from "../../base/bytes.js";
import { asWholeNumber, describeStranger, refuseExtra, wrongLength } from "../../base/options.js";
import { Destructible } from "../../base/secret.js";
import { invalidArgument, LwcError } from "../../errors.js";
import type { Backend, Bytes } from "../../types.js";
import { DECRYPT, ENCRYPT, OPEN, type Runner, SEAL } from "../message.js";
import { runPacked, runPackedSync, type TableParts } from "./calls.js";
import { deleteKey, type KeyStore, keyStoreOn, setKey, wipeKeys } from "./key-store.js";
import type { KeyTable, PackedOptions, PackedSyncOptions, Packets, Results } from "./types.js";

/** Not private fields, which React Native's bundler turns into properties that anyone can read. */
const partsOfTable = /* @__PURE__ */ new WeakMap<object, TableParts & { destroy(): void }>();

function partsOf(table: unknown): TableParts & { destroy(): void } {
  const parts = partsOfTable.get(table as object);
  if (parts !== undefined) return parts;
  const arrived = describeStranger(table, "table", "sealSync");
  throw invalidArgument(`Call a table's method on the table itself, not on ${arrived}.`);
}

export class Table extends Destructible implements KeyTable {
  readonly algorithm: string;
  readonly backend: Backend;
  readonly capacity: number;

  constructor(runner: Runner, backend: Backend, capacity: number) {
    super();
    let keys: KeyStore | undefined = keyStoreOn(runner.core);
    const release = runner.core.wipeOnCollection?.(keys, keys.pages);
    partsOfTable.set(this, {
      runner,
      live() {
        if (keys !== undefined) return keys;
        throw new LwcError("KEY_DESTROYED", "This table was destroyed. Create another.");
      },
      destroy() {
        release?.();
        if (keys !== undefined) wipeKeys(keys);
        keys = undefined;
      },
    });
    this.algorithm = runner.algorithm.name;
    this.backend = backend;
    this.capacity = capacity;
    Object.freeze(this);
  }

  set(index: number, raw: Bytes, ...extra: unknown[]): void {
    const { runner, live } = partsOf(this);
    const { title, keyLength } = runner.algorithm;
    refuseExtra("set", extra);
    asWholeNumber(index, "index", 0, this.capacity - 1);
    const key = asBytes(raw, "key");
    if (key.length !== keyLength) throw wrongLength(title, "key", keyLength, key.length);
    setKey(live(), index, key);
  }

  delete(index: number, ...extra: unknown[]): void {
    const { live } = partsOf(this);
    refuseExtra("delete", extra);
    deleteKey(live(), asWholeNumber(index, "index", 0, this.capacity - 1));
  }

  destroy(): void {
    partsOf(this).destroy();
  }

  async seal(packets: Packets, options?: PackedOptions, ...extra: unknown[]): Promise<Results> {
    return runPacked(partsOf(this), SEAL, { packets, options, extra });
  }

  async open(packets: Packets, options?: PackedOptions, ...extra: unknown[]): Promise<Results> {
    return runPacked(partsOf(this), OPEN, { packets, options, extra });
  }

  async encrypt(
    nonces: Bytes,
    packets: Packets,
    options?: PackedOptions,
    ...extra: unknown[]
  ): Promise<Results> {
    return runPacked(partsOf(this), ENCRYPT, { nonces, packets, options, extra });
  }

  async decrypt(
    nonces: Bytes,
    packets: Packets,
    options?: PackedOptions,
    ...extra: unknown[]
  ): Promise<Results> {
    return runPacked(partsOf(this), DECRYPT, { nonces, packets, options, extra });
  }

  sealSync(packets: Packets, options?: PackedSyncOptions, ...extra: unknown[]): Results {
    return runPackedSync(partsOf(this), SEAL, { packets, options, extra });
  }

  openSync(packets: Packets, options?: PackedSyncOptions, ...extra: unknown[]): Results {
    return runPackedSync(partsOf(this), OPEN, { packets, options, extra });
  }

  encryptSync(
    nonces: Bytes,
    packets: Packets,
    options?: PackedSyncOptions,
    ...extra: unknown[]
  ): Results {
    return runPackedSync(partsOf(this), ENCRYPT, { nonces, packets, options, extra });
  }

  decryptSync(
    nonces: Bytes,
    packets: Packets,
    options?: PackedSyncOptions,
    ...extra: unknown[]
  ): Results {
    return runPackedSync(partsOf(this), DECRYPT, { nonces, packets, options, extra });
  }
}
