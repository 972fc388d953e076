/** Finding the add-on's binary, and the builds that load it. */
import { builtin, hostMachine } from "../base/host/node.js";
import { LwcError } from "../errors.js";
import { engineOnAddon, needed, requireAddon } from "./addon.js";
import type { Build, Engine } from "./seam.js";

export const FOLDER_VARIABLE = "ELEPHANT_LWC_NATIVE";

const HOW_TO_BUILD = "Run `npx elephant-lwc build-native`.";

/** What lies beside a binary, so that one which must not be loaded is known beforehand. */
export interface Label {
  /** The digest of the C that it was built from. */
  readonly sources: string;
  /** The system's loader crashes on a file that is cut short. */
  readonly bytes: number;
}

export interface AddonFiles {
  readonly binary: string;
  readonly label: string;
}

function packageFolder(): string {
  const [root] = /^.*\/(?=dist\/(cjs\/)?core\/[^/]*$)/.exec(import.meta.url) ?? [];
  if (root) return needed(builtin("url")).fileURLToPath(root);
  throw new Error(`A bundle cannot find it. Name its folder in ${FOLDER_VARIABLE}.`);
}

/** Those of this system and processor. A folder may hold several. */
export function addonFiles(): AddonFiles {
  const { resolve } = needed(builtin("path"));
  const { env, platform, arch } = needed(hostMachine());
  const folder = env[FOLDER_VARIABLE] || `${packageFolder()}native/build/addon`;
  const stem = resolve(folder, `${platform}-${arch}`);
  return { binary: `${stem}.node`, label: `${stem}.json` };
}

/** Returns the path of the binary, or throws the reason why there is none to use. */
function loadBinary(sources: string): string {
  const { existsSync, readFileSync, statSync } = needed(builtin("fs"));
  const { binary, label } = addonFiles();
  if (!existsSync(binary)) throw new Error(`There is no ${binary}. ${HOW_TO_BUILD}`);
  try {
    const built = JSON.parse(readFileSync(label, "utf8")) as Label;
    if (built.sources !== sources) throw new Error("it was built from other sources");
    if (!(statSync(binary).size >= built.bytes)) throw new Error("it is cut short");
    requireAddon(binary);
  } catch (cause) {
    const reason = (cause as Error).message.replace(/\.$/, "");
    throw new Error(`${binary} cannot be used: ${reason}. ${HOW_TO_BUILD}`, { cause });
  }
  return binary;
}

let path: string | undefined;
let hasFailed = false;

/** Looking is slow, so after a failure only a call that names the back end looks again. */
function canLoad(sources: string, isNamed: boolean): boolean {
  if (path === undefined && (isNamed || !hasFailed)) {
    try {
      path = loadBinary(sources);
    } catch (cause) {
      hasFailed = true;
      const message = `The native add-on is not available. ${(cause as Error).message}`;
      if (isNamed) throw new LwcError("BACKEND_UNAVAILABLE", message, { cause });
    }
  }
  return path !== undefined;
}

/** `sources` is the digest of the C that this release's binary must be built from. */
export function addonBuild(sources: string, family: string, firstRow: number): Build {
  let engine: Engine | undefined;
  return {
    backend: "native",
    canRun: (wanted) => canLoad(sources, wanted === "native"),
    load() {
      engine ??= engineOnAddon({ path: path as string, family, firstRow });
      return engine;
    },
  };
}
