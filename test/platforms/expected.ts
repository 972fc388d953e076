/** What app/check.js must report. */

import { modelEncrypt } from "../model/aead.js";
import { modelHash } from "../model/cyclist.js";
import { BACKENDS, JS_BACKENDS, MAC_BACKENDS } from "../support/library.js";
import {
  counting,
  hex,
  MACS,
  PUBLISHED_DIGEST,
  SUNDAES,
  sha256,
  WITH_STREAMS,
} from "../support/vectors.js";
import { applicationsOn } from "./known.js";

const message = counting(160_000);
const exported = [...WITH_STREAMS, ...SUNDAES, "colm127", ...MACS];

async function reportFor(backends) {
  const report = { hash: hex(modelHash(counting(17))) };
  for (const fastest of ["simd128", "js"]) {
    if (backends.some(({ backend }) => backend === fastest))
      report[`applications ${fastest}`] = applicationsOn(fastest);
  }
  for (const { aead, name, backend } of backends.filter(({ name }) => exported.includes(name))) {
    if (MACS.includes(name)) {
      report[`${name} ${backend}`] = hex(
        modelEncrypt(name, { key: counting(32), message: counting(4099) }).subarray(-16),
      );
      continue;
    }
    const key = await aead.importKey(counting(16));
    report[`${name} ${backend}`] = {
      published: Array(3).fill(PUBLISHED_DIGEST[name]),
      // The Node tier holds this build to the model and the long vectors.
      long: sha256(key.encryptSync(counting(aead.nonceLength), message)),
      opened: Array(WITH_STREAMS.includes(name) ? 3 : 1).fill(sha256(message)),
      forged: "AUTHENTICATION_FAILED",
    };
  }
  return report;
}

const all = [...BACKENDS, ...JS_BACKENDS, ...MAC_BACKENDS];
export const ALL_PASS = await reportFor(all);
export const JS_PASSES = await reportFor(all.filter(({ backend }) => backend === "js"));
