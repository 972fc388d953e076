/** Cuts passes and batches into orders. Workers only ever get copies. */
import { allocate, NO_BYTES, secretCopiesOf, secretCopyOf } from "../base/bytes.js";
import { andThen, type Job, type Work } from "../base/work.js";
import type { Parcel } from "../core/parcel.js";
import { type Pass, runPass } from "../core/pass.js";
import { type Core, check, ENDS, type Outcome, type Recipe } from "../core/seam.js";
import type { Out } from "../types.js";
import type { Dispatcher } from "./dispatcher.js";
import type { Filled, Offload, SplitPassage } from "./offload.js";
import type { Order, Reply } from "./orders.js";
import { wipeBuffers } from "./pending-order.js";

/** About 1 MiB: enough to hide the cost of a message, little enough to stop soon. */
const MAX_SLICES = 16;

/** How many slices or parcels go in one order, for each worker to get a few. */
function helping(count: number, workers: number): number {
  return Math.min(Math.ceil(count / (4 * workers)), MAX_SLICES);
}

/** The whole blocks of one pass, on their way through the workers. */
class Shares {
  /** Buffers of text that came back, for later shares to use. */
  readonly spares: ArrayBuffer[] = [];
  /** Where the whole blocks end. */
  readonly end: number;
  readonly #core: Core;
  readonly #state: Uint8Array;
  readonly #pass: Pass;
  readonly #passage: SplitPassage;
  readonly #shareLength: number;

  constructor(core: Core, state: Uint8Array, pass: Pass, passage: SplitPassage, workers: number) {
    const { input, splitLength } = passage;
    this.end = input.length - (input.length % splitLength);
    this.#core = core;
    this.#state = state;
    this.#pass = { ...pass, flags: pass.flags & ~ENDS };
    this.#passage = passage;
    this.#shareLength = pass.inputSlice * helping(this.end / pass.inputSlice, workers);
  }

  *orders(): Iterator<Order, void> {
    const { input, output, splitLength } = this.#passage;
    for (let at = 0; at < this.end; at += this.#shareLength) {
      const inputLength = Math.min(this.#shareLength, this.end - at);
      // A spare holds old text, so it stays in the list that is wiped until nothing can fail.
      if (this.spares.length === 0) this.spares.push(allocate(this.#shareLength).buffer);
      const fork = secretCopyOf(this.#state);
      const text = this.spares.pop() as ArrayBuffer;
      new Uint8Array(text).set(input.subarray(at, at + inputLength));
      yield {
        kind: "pass",
        recipe: this.#core.recipe as Recipe,
        pass: this.#pass,
        inputLength,
        hasOutput: output !== undefined,
        forkAt: at / splitLength,
        buffers: [fork.buffer, text],
      };
    }
  }

  *receive({ buffers, outcome }: Reply, index: number): Work<void> {
    const { input, output, weight } = this.#passage;
    const [fork, text] = buffers as [ArrayBuffer, ArrayBuffer];
    const at = index * this.#shareLength;
    const length = Math.min(this.#shareLength, this.end - at);
    this.spares.push(text);
    try {
      check(outcome as Outcome);
      check(this.#core.step("merge", this.#state, [new Uint8Array(fork)]));
    } finally {
      wipeBuffers([fork]);
    }
    output?.set(new Uint8Array(text, 0, length), at);
    yield (weight * length) / input.length;
  }
}

function* splitPass(
  dispatcher: Dispatcher,
  core: Core,
  state: Uint8Array,
  pass: Pass,
  passage: SplitPassage,
): Work<void> {
  const shares = new Shares(core, state, pass, passage, dispatcher.size);
  try {
    yield* dispatcher.run(shares.orders(), (reply, index) => shares.receive(reply, index));
  } finally {
    wipeBuffers(shares.spares);
  }
  const { input, output, splitLength } = passage;
  const { end } = shares;
  check(core.step("seek", state, [], NO_BYTES, 0, end / splitLength));
  yield* runPass(core, state, pass, {
    input: [input.subarray(end)],
    output: output?.subarray(end),
  });
}

function* receiveFilled({ buffers, outcome }: Reply, results: Filled[]): Work<void> {
  const [state, input, output] = buffers as [ArrayBuffer, ArrayBuffer, ArrayBuffer];
  results.push({ ...(outcome as Outcome), output: new Uint8Array(output) });
  wipeBuffers([state, input]);
  yield 0;
}

function movePass(
  dispatcher: Dispatcher,
  core: Core,
  state: Uint8Array,
  pass: Pass,
  input: Uint8Array,
  room: number,
): Job<Filled> {
  const output = allocate(room);
  const copies = secretCopiesOf([state, input]);
  const order: Order = {
    kind: "pass",
    recipe: core.recipe as Recipe,
    pass,
    inputLength: input.length,
    hasOutput: true,
    buffers: [...copies, output].map(({ buffer }) => buffer),
  };
  const results: Filled[] = [];
  const work = dispatcher.run([order].values(), (reply) => receiveFilled(reply, results));
  return {
    work: andThen(work, () => results[0] as Filled),
    leftovers: () => [...copies, ...results.map((result) => result.output)],
  };
}

/** The parcels of one order share a back end. */
function groupsOf<Kind extends Parcel>(parcels: readonly Kind[], size: number): Kind[][] {
  const groups: Kind[][] = [];
  const open = new Map<Core, Kind[]>();
  for (const parcel of parcels) {
    let group = open.get(parcel.core);
    if (group === undefined || group.length === size) {
      group = [];
      groups.push(group);
      open.set(parcel.core, group);
    }
    group.push(parcel);
  }
  return groups;
}

function* batchOrders(groups: readonly Parcel[][]): Iterator<Order, void> {
  for (const group of groups) {
    yield {
      kind: "batch",
      recipe: group[0]?.core.recipe as Recipe,
      shapes: group.map(({ shape }) => shape),
      buffers: group.map(({ bytes }) => bytes.buffer),
    };
  }
}

function* receiveParcels<Kind extends Parcel>(
  group: readonly Kind[],
  { buffers }: Reply,
  receive: (parcel: Kind, output: Out) => void,
): Work<void> {
  for (const [i, parcel] of group.entries()) {
    parcel.bytes = new Uint8Array(buffers[i] as ArrayBuffer);
  }
  for (const parcel of group) {
    receive(parcel, parcel.bytes);
    parcel.release();
    yield 0;
  }
}

export function offloadTo(dispatcher: Dispatcher): Offload {
  return {
    size: dispatcher.size,
    checkOpen: () => dispatcher.checkOpen(),
    splitPass: (...args) => splitPass(dispatcher, ...args),
    movePass: (...args) => movePass(dispatcher, ...args),
    runParcels(parcels, receive) {
      const groups = groupsOf(parcels, helping(parcels.length, dispatcher.size));
      return dispatcher.run(batchOrders(groups), (reply, index) =>
        receiveParcels(groups[index] ?? [], reply, receive),
      );
    },
  };
}
