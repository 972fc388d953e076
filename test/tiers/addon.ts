/** The add-ons that the tests run on. Each is built as a user builds it, in a folder of its own. */
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

type Environment = Readonly<Record<string, string>>;

const folderFor = (name: string): string =>
  fileURLToPath(new URL(`../../native/build/${name}`, import.meta.url));

/** At -O3, GCC 12 warns of a path in LightMAC that only a NULL tag would take. */
const WARNINGS = "-Wall -Wextra -Wconversion -Wshadow -Wvla -Werror -Wno-error=array-bounds";

/** So that one which a developer has built does not take part. */
export const WITHOUT_ADDON: Environment = { ELEPHANT_LWC_NATIVE: folderFor("no-addon") };

export const WITH_ADDON: Environment = {
  ELEPHANT_LWC_NATIVE: folderFor("addon-tested"),
  LWC_ENTRY: "elephant-lwc/native",
  CC: "gcc",
  CFLAGS: WARNINGS,
};

/** Node is not built with ASan, so its run-time library must be loaded before all else. */
export function withSanitizedAddon(): Environment {
  let library = "";
  try {
    library = execFileSync("gcc", ["-print-file-name=libasan.so"], { encoding: "utf8" }).trim();
  } catch {
    // The tier is then skipped.
  }
  return {
    ...WITH_ADDON,
    ELEPHANT_LWC_NATIVE: folderFor("addon-sanitized"),
    CC: "env -u LD_PRELOAD gcc",
    CFLAGS: "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all",
    LD_PRELOAD: library,
    // V8 frees nothing at exit, and the tests provoke allocations that fail and measure the rest.
    ASAN_OPTIONS: "detect_leaks=0:allocator_may_return_null=1:quarantine_size_mb=8",
  };
}

/** Unless it is there, and from the present sources. */
export async function buildAddon(environment: Environment): Promise<void> {
  const label = `${environment.ELEPHANT_LWC_NATIVE}/${process.platform}-${process.arch}.json`;
  const { digest } = JSON.parse(readFileSync("dist/addon/plan.json", "utf8")) as { digest: string };
  if (existsSync(label) && readFileSync(label, "utf8").includes(digest)) return;
  await promisify(execFile)(process.execPath, ["dist/cli/main.js", "build-native"], {
    env: { ...process.env, ...environment },
  });
}
