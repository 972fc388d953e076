/** The tiers. Each is a Vitest project, named after its folder. */
import { basename } from "node:path";
import { EMULATED, HOST, SANITIZED, type Target } from "../../native/tools/targets.js";
import { TRACED } from "../security/leakage/tracing.js";
import * as tools from "./tools.js";

export interface Tier {
  readonly name: string;
  readonly folder: string;
  /** Names a tool that the machine lacks, if there is one. */
  readonly missing?: () => string | undefined;
  /** The C presets to build before its tests. */
  readonly targets?: readonly Target[];
}

function tier(folder: string, needs: Omit<Tier, "name" | "folder"> = {}): Tier {
  return { name: basename(folder), folder: `test/${folder}/`, ...needs };
}

export const TIERS: readonly Tier[] = [
  tier("node"),
  tier("package", { missing: tools.missingForPackage }),
  tier("platforms", { missing: tools.missingForPlatforms }),
  tier("c", { missing: tools.missingForC, targets: [...SANITIZED, HOST] }),
  tier("emulated", { missing: tools.missingForEmulation, targets: [HOST, ...EMULATED] }),
  tier("security/secrets", { missing: tools.missingForSanitizers, targets: [HOST] }),
  tier("security/fuzz", { missing: tools.missingForSanitizers }),
  tier("security/leakage", { missing: tools.missingForLeakage, targets: TRACED }),
  tier("security/timing"),
  tier("security/peer", { missing: tools.missingForPeer }),
];
