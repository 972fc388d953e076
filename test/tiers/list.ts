/** The tiers. Each is a Vitest project, most of them named after their folders. */
import { basename } from "node:path";
import { missingForHardware } from "../../native/hdl/tools/simulator.js";
import { EMULATED, HOST, SANITIZED, type Target } from "../../native/tools/targets.js";
import { TRACED } from "../security/leakage/tracing.js";
import { WITH_ADDON, WITHOUT_ADDON, withSanitizedAddon } from "./addon.js";
import * as tools from "./tools.js";

export interface Tier {
  readonly name: string;
  readonly folder: string;
  /** Names a tool that the machine lacks, if there is one. */
  readonly missing?: () => string | undefined;
  /** The C presets to build before its tests. */
  readonly targets?: readonly Target[];
  /** Another tier's folder, whose tests it runs too. */
  readonly repeats?: string;
  /** Of its tests. With LWC_ENTRY, they import that for the main entry, and its add-on is built. */
  readonly environment?: Readonly<Record<string, string>>;
}

function tier(folder: string, needs: Omit<Tier, "name" | "folder"> = {}): Tier {
  return { name: basename(folder), folder: `test/${folder}/`, ...needs };
}

const addon = tier("addon", {
  missing: tools.missingForAddon,
  repeats: "test/node/",
  environment: WITH_ADDON,
});

export const TIERS: readonly Tier[] = [
  tier("node", { environment: WITHOUT_ADDON }),
  addon,
  { ...addon, name: "addon-asan", environment: withSanitizedAddon() },
  tier("package", { missing: tools.missingForPackage }),
  tier("platforms", { missing: tools.missingForPlatforms }),
  tier("c", { missing: tools.missingForC, targets: [...SANITIZED, HOST] }),
  tier("emulated", { missing: tools.missingForEmulation, targets: [HOST, ...EMULATED] }),
  tier("integration", { missing: tools.missingForIntegration, targets: [HOST] }),
  tier("hardware", { missing: missingForHardware }),
  tier("security/secrets", { missing: tools.missingForSanitizers, targets: [HOST] }),
  tier("security/fuzz", { missing: tools.missingForSanitizers }),
  tier("security/leakage", { missing: tools.missingForLeakage, targets: TRACED }),
  tier("security/hdl-leakage", { missing: missingForHardware }),
  tier("security/timing"),
  tier("security/peer", { missing: tools.missingForPeer }),
];
