/** A stream's header, written or checked, which gives a session the stream's own keys. */
import { describeNonKey, expandedOf, runnerOf } from "../aead/key.js";
import type { Runner } from "../aead/message.js";
import {
  allocate,
  allocateSecret,
  asBytes,
  copyOf,
  NO_BYTES,
  secretCopyOf,
} from "../base/bytes.js";
import { checkSize } from "../base/options.js";
import { atOnce, type Work } from "../base/work.js";
import { passOf, runPass } from "../core/pass.js";
import { ENDS, OK, type Outcome } from "../core/seam.js";
import { invalidArgument, LwcError } from "../errors.js";
import type { Out } from "../types.js";
import { asOffload, type Offload, offloadFor } from "../workers/offload.js";
import {
  HEADER_TAG_AT,
  MAX_CHUNK_SIZE,
  parseHeader,
  parseParams,
  type StreamHeader,
  truncated,
} from "./layout.js";
import { Session, streamFailure } from "./session.js";

/** Where a stream's key comes from: a key object, or a cover in front of the stream. */
export interface StreamKey {
  /** The one that writes. */
  readonly runner: Runner;
  readonly coverLength: number;
  /** Copies, so that the caller may destroy the originals at once. The opening wipes them. */
  readonly secrets: Out[];
  /** Refuses what is foreign as soon as its first bytes show it. Undefined until they tell. */
  runnerFor(start: Uint8Array): Runner | undefined;
  /** Writes or checks the cover. The result is the expanded key, which is among `secrets`. */
  unlock(cover: Uint8Array, runner: Runner, decrypts: boolean): Work<Out>;
}

function checkStream({ status }: Outcome): void {
  if (status !== OK) throw streamFailure(status);
}

function checkAlgorithm(start: Uint8Array, runner: Runner): Runner {
  const { name } = runner.algorithm;
  const algorithm = parseParams(start)?.algorithm ?? name;
  if (algorithm === name) return runner;
  throw new LwcError(
    "WRONG_KEY",
    `The stream was made with ${algorithm} but the key is for ${name}, or its header is damaged.`,
  );
}

export function bareKey(key: unknown): StreamKey {
  const runner = runnerOf(key);
  if (runner === undefined) {
    const isLock = typeof (key as { openStream?: unknown } | undefined)?.openStream === "function";
    const arrived = isLock
      ? "a keyring or a passphrase, which has its own methods for streams"
      : describeNonKey(key);
    throw invalidArgument(`key must be what an AEAD's importKey resolves to, not ${arrived}.`);
  }
  if (runner.algorithm.streamId === 0) {
    throw invalidArgument(
      `${runner.algorithm.title} has no streams. Use a key of Delirium, Dumbo, Jumbo, Xoodyak or plain Ascon-AEAD128.`,
    );
  }
  const expanded = secretCopyOf(expandedOf(key));
  return {
    runner,
    coverLength: 0,
    secrets: [expanded],
    runnerFor: (start) => checkAlgorithm(start, runner),
    unlock: () => atOnce(expanded),
  };
}

export class Opening {
  readonly key: StreamKey;
  readonly #offload: Offload | undefined;
  readonly #release: (() => void) | undefined;
  #associatedData: Uint8Array;

  /** Captures its arguments. `holdKey` comes last, so that a refusal strands no secret. */
  constructor(holdKey: () => StreamKey, associatedData: unknown, pool: unknown) {
    const bytes =
      associatedData === undefined ? NO_BYTES : asBytes(associatedData, "associatedData");
    checkSize(bytes.length, "associated data");
    this.#offload = asOffload(pool);
    this.#associatedData = copyOf(bytes);
    this.key = holdKey();
    this.#release = this.key.runner.core.wipeOnCollection?.(this, this.key.secrets);
  }

  /** Of the cover and the header, or as much of that as `start` already shows. */
  lengthFor(start: Uint8Array): number {
    const runner = this.key.runnerFor(start);
    return this.key.coverLength + (runner ? HEADER_TAG_AT + runner.algorithm.tagLength : 0);
  }

  /** `start` is all of the header that there is, and may have more. It is copied at once. */
  read(start: Uint8Array): Work<Session> {
    return this.#read(copyOf(asBytes(start, "The header")));
  }

  wipe(): void {
    this.#release?.();
    for (const secret of this.key.secrets) secret.fill(0);
  }

  #newState({ core }: Runner): Out {
    const state = allocateSecret(core.stateLength);
    this.key.secrets.push(state);
    return state;
  }

  /** The result has the cover and the header. */
  *write(layout: StreamHeader, salt: Uint8Array): Work<[Session, Out]> {
    const { runner, coverLength } = this.key;
    try {
      const output = allocate(coverLength + layout.headerLength);
      const header = output.subarray(coverLength);
      const input = [yield* this.key.unlock(output, runner, false), salt];
      const state = this.#newState(runner);
      checkStream(runner.core.step("write_header", state, input, header, 0, layout.chunkSize));
      yield* this.#absorb(runner, state, false);
      checkStream(runner.core.step("write_tag", state, [], header.subarray(HEADER_TAG_AT)));
      return [this.#session(runner, state, layout, false), output];
    } finally {
      this.wipe();
    }
  }

  *#read(start: Uint8Array): Work<Session> {
    const { coverLength } = this.key;
    try {
      const runner = this.key.runnerFor(start);
      if (!runner || start.length < coverLength) throw truncated("inside its header");
      const key = yield* this.key.unlock(start, runner, true);
      const header = start.subarray(coverLength);
      checkAlgorithm(header, runner);
      const layout = parseHeader(header);
      const state = this.#newState(runner);
      checkStream(
        runner.core.step("read_header", state, [key, header.subarray(0, layout.headerLength)]),
      );
      yield* this.#absorb(runner, state, true);
      return this.#session(runner, state, layout, true);
    } finally {
      this.wipe();
    }
  }

  /** The header's tag is that of a message with associated data and no text. */
  *#absorb({ algorithm, core }: Runner, state: Out, decrypts: boolean): Work<void> {
    const input = [this.#associatedData];
    this.#associatedData = NO_BYTES;
    yield* runPass(core, state, passOf("add_ad", ENDS, MAX_CHUNK_SIZE), { input });
    for (const _ of decrypts ? algorithm.decryptPasses : algorithm.encryptPasses) {
      checkStream(core.step("take_text", state, [], NO_BYTES, ENDS));
    }
  }

  #session({ core }: Runner, state: Out, layout: StreamHeader, decrypts: boolean): Session {
    const offload = offloadFor(this.#offload, core);
    return new Session({ core, offload, layout, decrypts }, state);
  }
}
