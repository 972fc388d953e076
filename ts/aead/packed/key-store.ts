/**
 * Expanded keys by index, in memory that follows their number however scattered the indices are.
 * The keys fill slots 0 to `count`, and a hash table with linear probing finds an index's slot.
 * Indices and slots are public. native/node/records.h reads this layout too.
 */
import { allocate, allocateSecret, NO_BYTES } from "../../base/bytes.js";
import { copyKey, keyWordsOf, refuseRecord } from "../../core/parcel.js";
import { type Core, check } from "../../core/seam.js";
import type { Out } from "../../types.js";

const PAGE_BITS = 7;
const PAGE_SLOTS = 1 << PAGE_BITS;

/** 2^32 over the golden ratio, which spreads runs and strides of indices evenly. */
const SPREAD = 0x9e3779b9 | 0;

/** Secret. Each slot is its index, and then its key. Pages never move, so growth leaves no copies. */
type Page = Int32Array<ArrayBuffer>;

export interface KeyStore {
  readonly core: Core;
  readonly keyWords: number;
  readonly pages: Page[];
  count: number;
  /** A slot plus 1, or 0. Their number is a power of two, and at most half are taken. */
  buckets: Int32Array;
}

export function keyStoreOn(core: Core): KeyStore {
  return { core, keyWords: keyWordsOf(core), pages: [], count: 0, buckets: emptyBuckets(16) };
}

function emptyBuckets(count: number): Int32Array {
  return new Int32Array(allocate(4 * count).buffer);
}

function pageOf({ pages }: KeyStore, slot: number): Page {
  return pages[slot >> PAGE_BITS] as Page;
}

/** The word at which a slot's key lies in its page. */
function placeOf({ keyWords }: KeyStore, slot: number): number {
  return (slot & (PAGE_SLOTS - 1)) * (keyWords + 1) + 1;
}

function indexIn(store: KeyStore, slot: number): number {
  return pageOf(store, slot)[placeOf(store, slot) - 1] as number;
}

/** The bucket of `index`, or the empty one that it would take. */
function bucketOf(store: KeyStore, index: number): number {
  const { buckets } = store;
  const last = buckets.length - 1;
  for (let at = Math.imul(index, SPREAD) >>> Math.clz32(last); ; at = (at + 1) & last) {
    const slot = (buckets[at] as number) - 1;
    if (slot < 0 || indexIn(store, slot) === (index | 0)) return at;
  }
}

/** For any index below 2^32. Negative if it has no key. */
export function slotOf(store: KeyStore, index: number): number {
  return (store.buckets[bucketOf(store, index)] as number) - 1;
}

/**
 * Into records that lie `stride` words apart, the first of which has its key at `at`. It is `slotOf`
 * written out in a loop of its own, so that the cache misses of several keys overlap.
 */
export function copyKeys(
  { buckets, pages, keyWords }: KeyStore,
  indices: Uint32Array,
  words: Int32Array,
  at: number,
  stride: number,
): void {
  const last = buckets.length - 1;
  const shift = Math.clz32(last);
  for (let i = 0; i < indices.length; i++, at = (at + stride) | 0) {
    const index = (indices[i] as number) | 0;
    for (let bucket = Math.imul(index, SPREAD) >>> shift; ; bucket = (bucket + 1) & last) {
      const slot = ((buckets[bucket] as number) - 1) | 0;
      if (slot < 0) {
        refuseRecord(words, at);
        break;
      }
      const page = pages[slot >> PAGE_BITS] as Page;
      const place = Math.imul(slot & (PAGE_SLOTS - 1), keyWords + 1);
      if (page[place] !== index) continue;
      copyKey(words, at, page, place + 1, keyWords);
      break;
    }
  }
}

function enter(store: KeyStore, slot: number): void {
  store.buckets[bucketOf(store, indexIn(store, slot))] = slot + 1;
}

export function keyIn(store: KeyStore, slot: number): Out {
  return new Uint8Array(pageOf(store, slot).buffer, 4 * placeOf(store, slot), store.core.keyLength);
}

function wordsIn(store: KeyStore, slot: number): Int32Array {
  const place = placeOf(store, slot);
  return pageOf(store, slot).subarray(place - 1, place + store.keyWords);
}

/** For one key more. A lack of memory leaves the store as it was. */
function makeRoom(store: KeyStore): void {
  const { pages, count, buckets, keyWords } = store;
  if (count === pages.length * PAGE_SLOTS) {
    pages.push(new Int32Array(allocateSecret(4 * PAGE_SLOTS * (keyWords + 1)).buffer));
  }
  if (2 * count < buckets.length) return;
  store.buckets = emptyBuckets(2 * buckets.length);
  for (let slot = 0; slot < count; slot++) enter(store, slot);
}

export function setKey(store: KeyStore, index: number, raw: Uint8Array): void {
  const known = slotOf(store, index);
  const slot = known < 0 ? store.count : known;
  if (known < 0) makeRoom(store);
  check(store.core.step("expand_key", NO_BYTES, [raw], keyIn(store, slot)));
  if (known >= 0) return;
  pageOf(store, slot)[placeOf(store, slot) - 1] = index;
  enter(store, slot);
  store.count++;
}

/** The last slot moves into the gap. */
export function deleteKey(store: KeyStore, index: number): void {
  const { buckets, pages } = store;
  const bucket = bucketOf(store, index);
  const slot = (buckets[bucket] as number) - 1;
  if (slot < 0) return;
  // Those that follow may have passed over this bucket, so each is entered again.
  for (let at = bucket; buckets[at] !== 0; at = (at + 1) & (buckets.length - 1)) {
    const other = (buckets[at] as number) - 1;
    buckets[at] = 0;
    if (other !== slot) enter(store, other);
  }
  const last = --store.count;
  if (slot !== last) {
    wordsIn(store, slot).set(wordsIn(store, last));
    enter(store, slot);
  }
  wordsIn(store, last).fill(0);
  pages.length = Math.ceil(last / PAGE_SLOTS);
}

export function wipeKeys({ pages }: KeyStore): void {
  for (const page of pages.splice(0)) page.fill(0);
}
