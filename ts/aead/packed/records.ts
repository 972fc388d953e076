/** Writing the records of a run of columns into its parcel, each with its key. */
import { type Parcel, WORDS_BEFORE_KEY, writeRecord } from "../../core/parcel.js";
import type { RecordRun } from "../../core/seam.js";
import { copyKeys, type KeyStore } from "./key-store.js";

/** Without their keys. Places in a parcel are small, and `| 0` tells V8 so. */
function writePlaces({ words, keyWords }: Parcel, run: RecordRun): void {
  const { first, count, offsets, adOffsets, resultOffsets } = run;
  const nonceStep = run.nonceStep | 0;
  const ownNonceLength = run.ownNonceLength | 0;
  const resultsBase = (run.resultsAt - (resultOffsets[first] as number)) | 0;
  const inputBase = (run.inputAt - (offsets[first] as number)) | 0;
  const adBase = (run.adAt - (adOffsets?.[first] ?? 0)) | 0;
  let nonceAt = run.nonceAt | 0;
  let inputAt = run.inputAt | 0;
  let adAt = run.adAt | 0;
  let at = run.recordsAt >> 2;
  let previousEnd = nonceAt;
  for (let index = first | 0, end = (first + count) | 0; index < end; index++) {
    const textAt = (inputAt + ownNonceLength) | 0;
    const inputEnd = (inputBase + (offsets[index + 1] as number)) | 0;
    const adEnd = adOffsets === undefined ? adAt : (adBase + (adOffsets[index + 1] as number)) | 0;
    const keyAt = writeRecord(
      words,
      at,
      previousEnd,
      ownNonceLength > 0 ? inputAt : nonceAt,
      textAt,
      inputEnd - textAt,
      adAt,
      adEnd - adAt,
      resultsBase + (resultOffsets[index] as number),
    );
    at = (keyAt + keyWords) | 0;
    previousEnd = at << 2;
    nonceAt = (nonceAt + nonceStep) | 0;
    inputAt = inputEnd;
    adAt = adEnd;
  }
}

/** Returns the end of the last. */
export function addRecords(parcel: Parcel, run: RecordRun, keys: KeyStore): number {
  const { first, count, recordsAt, keyIndex } = run;
  const stride = WORDS_BEFORE_KEY + parcel.keyWords;
  if (!parcel.core.addRecords?.(parcel.bytes, run, keys)) {
    writePlaces(parcel, run);
    const keyAt = (recordsAt >> 2) + WORDS_BEFORE_KEY;
    copyKeys(keys, keyIndex.subarray(first, first + count), parcel.words, keyAt, stride);
  }
  return recordsAt + 4 * stride * count;
}
