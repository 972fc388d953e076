/** The page's two runs. Each trial has its seconds, and fills them with rounds. */
import { LADDER_BYTES } from "./names.js";
import { ENOUGH_ROUNDS } from "./results/warnings.js";
import { colm, macs, sundae } from "./sections/blocks.js";
import { permutation } from "./sections/kernels.js";
import { keyring } from "./sections/keyring.js";
import { onDefaults, research, SIZES } from "./sections/messages.js";
import { opening, openingPacked, sealing } from "./sections/packets.js";
import { hashing, lanes } from "./sections/sponges.js";
import { streams } from "./sections/streams.js";
import { encryptingOnPools, workersOn } from "./sections/workers.js";
import type { Plan } from "./suite.js";

/** Both runs give the advice from the same work, so that their results can be compared. */
const ADVISED_SIZES = [LADDER_BYTES, 64, 1048576];
const PACKETS = 2000;
const POOL_MEBIBYTES = 8;

const OTHER_SIZES = SIZES.filter((size) => !ADVISED_SIZES.includes(size));
const EFFORT = { rounds: ENOUGH_ROUNDS, maxRound: 20 };

/** Pools come last, since a browser that stalls does so when it starts one. */
export const PLANS = {
  quick: {
    ...EFFORT,
    stages: [
      { section: onDefaults("encrypt", ADVISED_SIZES), seconds: [4.5, 4, 4] },
      { section: openingPacked(PACKETS), seconds: [4.5] },
      { section: encryptingOnPools(POOL_MEBIBYTES), seconds: [2.5] },
    ],
  },
  full: {
    ...EFFORT,
    stages: [
      { section: onDefaults("encrypt", ADVISED_SIZES, LADDER_BYTES), seconds: [16, 8, 8] },
      { section: opening(PACKETS), seconds: [16, 6, 6] },
      { section: sealing(PACKETS), seconds: [4, 4] },
      { section: onDefaults("encrypt", OTHER_SIZES), seconds: OTHER_SIZES.map(() => 3) },
      { section: onDefaults("decrypt", SIZES), seconds: SIZES.map(() => 3) },
      { section: permutation, seconds: [4] },
      { section: keyring, seconds: [1.5, 1.5, 1.5, 1.5] },
      { section: lanes, seconds: [3] },
      { section: hashing, seconds: [2, 2] },
      { section: sundae, seconds: [3, 3] },
      { section: colm, seconds: [2, 2] },
      { section: macs, seconds: [2, 2] },
      { section: research, seconds: [4, 4, 4] },
      { section: workersOn(POOL_MEBIBYTES), seconds: [4, 3, 3, 2, 3] },
      { section: streams, seconds: [4, 4, 6] },
    ],
  },
} as const satisfies Record<string, Plan>;

export type PlanName = keyof typeof PLANS;
