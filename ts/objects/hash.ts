/** A hash or an XOF: one absorb and one squeeze, each of which may be continued. */
import { allocateUnmoved, asBytes, copyOf, NO_BYTES } from "../base/bytes.js";
import { asOptions, refuseExtra } from "../base/options.js";
import { throwIfAborted } from "../base/scheduler.js";
import { Destructible } from "../base/secret.js";
import { asWatch, finishWatched, reportEnd } from "../base/watch.js";
import { type Job, type Work, waitFor, wipe } from "../base/work.js";
import { backendsOf, type Loadable, type Loaded, load, routesTo } from "../core/loading.js";
import { type Build, CONTINUES, type StepName } from "../core/seam.js";
import { invalidArgument, type LwcError } from "../errors.js";
import type { Backend, Bytes, Out } from "../types.js";
import type {
  CustomizableHash,
  CustomizationOptions,
  DigestOptions,
  Hasher,
  HashOptions,
} from "./hash-types.js";
import { asInput, BRIEF_BYTES, outputOf, State } from "./state.js";

export interface HashRecord {
  readonly name: string;
  readonly title: string;
  /** Its input is the customization string. */
  readonly start: StepName;
  readonly absorb: StepName;
  readonly squeeze: StepName;
  readonly hasFixedLength?: boolean;
  readonly takesCustomization?: boolean;
}

interface Subject extends HashRecord, Loadable {}

type Options = HashOptions & CustomizationOptions;

const DIGEST_LENGTH = 32;
const MAX_CUSTOMIZATION_BYTES = 256;

function optionNames(record: HashRecord, ...names: (keyof Options)[]): (keyof Options)[] {
  return record.takesCustomization ? [...names, "customization"] : names;
}

function captureCustomization(value: unknown): Uint8Array {
  const bytes = value === undefined ? NO_BYTES : asBytes(value, "customization");
  if (bytes.length <= MAX_CUSTOMIZATION_BYTES) return copyOf(bytes);
  throw invalidArgument(
    `customization takes up to ${MAX_CUSTOMIZATION_BYTES} bytes; this one has ${bytes.length}.`,
  );
}

function fixedLength({ title }: HashRecord, wanted: number): LwcError {
  return invalidArgument(
    `${title} gives ${DIGEST_LENGTH} bytes, not ${wanted}. Use asconXof128 for other lengths.`,
  );
}

function digestOutput(record: HashRecord, length: unknown = DIGEST_LENGTH): Out {
  if (record.hasFixedLength && typeof length === "number" && length !== DIGEST_LENGTH) {
    throw fixedLength(record, length);
  }
  return outputOf(length);
}

class SpongeHasher extends Destructible implements Hasher {
  readonly backend: Backend;
  readonly #record: HashRecord;
  readonly #state: State;
  /** In an object, since React Native's bundler lets no field of a frozen object change. */
  readonly #output = { hasBegun: false, length: 0 };

  constructor(record: HashRecord, loaded: Loaded, customization: Uint8Array) {
    super();
    this.backend = loaded.backend;
    this.#record = record;
    this.#state = State.start(loaded, record.start, [customization]);
    this.#state.run(record.absorb, NO_BYTES);
    Object.freeze(this);
  }

  update(data: Bytes, ...extra: unknown[]): this {
    refuseExtra("update", extra);
    this.#checkTakesInput("update");
    this.#state.run(this.#record.absorb, asInput(data, "data"), NO_BYTES, CONTINUES);
    return this;
  }

  digest(options?: DigestOptions, ...extra: unknown[]): Out {
    const { length } = asOptions<DigestOptions>(options, ["length"], extra);
    this.#checkTakesInput("digest");
    const output = digestOutput(this.#record, length);
    const fork = this.#state.copy();
    try {
      return fork.run(this.#record.squeeze, NO_BYTES, output);
    } finally {
      fork.destroy();
    }
  }

  squeeze(length: number): Out {
    const record = this.#record;
    const output = outputOf(length);
    const total = this.#output.length + length;
    this.#state.live();
    if (record.hasFixedLength && total > DIGEST_LENGTH) throw fixedLength(record, total);
    this.#state.run(record.squeeze, NO_BYTES, output, this.#output.hasBegun ? CONTINUES : 0);
    this.#output.hasBegun = true;
    this.#output.length = total;
    return output;
  }

  destroy(): void {
    this.#state.destroy();
  }

  #checkTakesInput(method: string): void {
    this.#state.live();
    if (this.#output.hasBegun)
      throw invalidArgument(`${method} cannot follow squeeze, which ends the input.`);
  }
}

interface Call {
  readonly record: HashRecord;
  readonly customization: Uint8Array;
  readonly output: Out;
}

function hashNow({ record, customization, output }: Call, loaded: Loaded, input: Uint8Array): Out {
  const state = State.start(loaded, record.start, [customization]);
  try {
    state.run(record.absorb, input);
    return state.run(record.squeeze, NO_BYTES, output);
  } finally {
    state.destroy();
  }
}

function* hashCopy(
  { record, customization, output }: Call,
  loading: Loaded | Promise<Loaded>,
  copy: Uint8Array,
): Work<Out> {
  const state = State.start(yield* waitFor(loading), record.start, [customization]);
  try {
    yield* state.pass(record.absorb, copy);
    yield* wipe([copy]);
    yield* state.pass(record.squeeze, NO_BYTES, output);
    return output;
  } finally {
    state.destroy();
  }
}

async function digest(
  subject: Subject,
  data: unknown,
  options: unknown,
  extra: readonly unknown[],
): Promise<Out> {
  const names = optionNames(subject, "length", "backend", "signal", "onProgress");
  const given = asOptions<Options>(options, names, extra);
  const { length, backend } = given;
  const watch = asWatch(given);
  const customization = captureCustomization(given.customization);
  const output = digestOutput(subject, length);
  const call = { record: subject, customization, output };
  const input = asInput(data, "data");
  const inputLength = input.length;
  const total = inputLength + output.length;
  throwIfAborted(watch.signal);
  const loading = load(subject, backend);
  if ("then" in loading) {
    // The job may end before it looks at the load.
    loading.catch(() => {});
  } else if (total <= BRIEF_BYTES) {
    return reportEnd(hashNow(call, loading, input), total, watch.onProgress);
  }
  const copy = allocateUnmoved(inputLength);
  copy.set(input.subarray(0, inputLength));
  const job: Job<Out> = { work: hashCopy(call, loading, copy), leftovers: () => [copy, output] };
  return finishWatched(job, total, watch);
}

export function createHash(builds: readonly Build[], record: HashRecord): CustomizableHash {
  const subject = { ...record, routes: routesTo(0, builds) };
  const hash: CustomizableHash = {
    name: record.name,
    digestLength: DIGEST_LENGTH,
    get backends(): Backend[] {
      return backendsOf(subject);
    },
    digest: (data, options, ...extra: unknown[]) => digest(subject, data, options, extra),
    async create(options, ...extra: unknown[]) {
      const given = asOptions<Options>(options, optionNames(record, "backend"), extra);
      const customization = captureCustomization(given.customization);
      return new SpongeHasher(record, await load(subject, given.backend), customization);
    },
  };
  return Object.freeze(hash);
}
