/** What app/check.js must report. */

import { modelHash } from "../model/cyclist.js";
import { BACKENDS, JS_BACKENDS } from "../support/library.js";
import { counting, hex, PUBLISHED_DIGEST, sha256, WITH_STREAMS } from "../support/vectors.js";

const message = counting(300_000);

async function reportFor(backends) {
  const report = { hash: hex(modelHash(counting(17))) };
  for (const { aead, name, backend } of backends.filter(({ name }) =>
    WITH_STREAMS.includes(name),
  )) {
    const key = await aead.importKey(counting(16));
    report[`${name} ${backend}`] = {
      published: Array(2).fill(PUBLISHED_DIGEST[name]),
      // The Node tier holds this build to the model and the long vectors.
      long: sha256(key.encryptSync(counting(aead.nonceLength), message)),
      opened: Array(3).fill(sha256(message)),
      forged: "AUTHENTICATION_FAILED",
    };
  }
  return report;
}

export const ALL_PASS = await reportFor([...BACKENDS, ...JS_BACKENDS]);
export const JS_PASSES = await reportFor(JS_BACKENDS);
