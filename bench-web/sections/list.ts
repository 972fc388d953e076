/** The sections of `npm run bench`. */
import { poolShare } from "../threads/section.js";
import { addon, addonPackets } from "./addon.js";
import { colm, macs, sundae } from "./blocks.js";
import { kernels, permutation } from "./kernels.js";
import { deriving, keyring } from "./keyring.js";
import { decrypting, encrypting, research, sweep, tenfold } from "./messages.js";
import { opening, packetsAtScale, SHORT, sealing } from "./packets.js";
import type { Section } from "./section.js";
import { hashing, lanes } from "./sponges.js";
import { streams, streamsAtScale } from "./streams.js";
import { workersAtScale, workersOn } from "./workers.js";

export const SECTIONS: readonly Section[] = [
  encrypting,
  decrypting,
  permutation,
  opening(SHORT.count),
  sealing(SHORT.count),
  workersOn(64),
  streams,
  keyring,
  lanes,
  hashing,
  sundae,
  colm,
  macs,
  research,
  deriving,
  kernels,
  sweep,
  tenfold,
  packetsAtScale,
  workersAtScale,
  streamsAtScale,
  poolShare,
  addon,
  addonPackets,
];
