/** What the tiers need of the machine. Each function names the first thing that it lacks. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { answers, compilerOf, EMULATED, HOST, missingTool } from "../../native/tools/targets.js";

type Missing = string | undefined;

function firstOf(...tools: readonly string[]): Missing {
  return tools.find((tool) => !answers(tool));
}

function isOnPath(name: string): boolean {
  return spawnSync("sh", ["-c", `command -v ${name}`]).status === 0;
}

function canBuildAndRun(flag: string, compiler: string = compilerOf(HOST)): boolean {
  const scratch = mkdtempSync(join(tmpdir(), "lwc-probe-"));
  const probe = join(scratch, "probe");
  const input = "int main(void) { return 0; }";
  const isBuilt = spawnSync(compiler, [flag, "-xc", "-", "-o", probe], { input }).status === 0;
  const works = isBuilt && spawnSync(probe).status === 0;
  rmSync(scratch, { recursive: true });
  return works;
}

export function missingForPackage(): Missing {
  return firstOf("git");
}

export function missingForC(): Missing {
  return (
    missingTool(HOST) ??
    firstOf("c++", "pkg-config") ??
    (canBuildAndRun("-fsanitize=address,undefined") ? undefined : "ASan and UBSan")
  );
}

export function missingForAddon(): Missing {
  if (process.platform !== "linux") return "Linux";
  return firstOf("gcc") ?? (canBuildAndRun("-fsanitize=address", "gcc") ? undefined : "ASan");
}

export function missingForEmulation(): Missing {
  return [HOST, ...EMULATED].map(missingTool).find((tool) => tool !== undefined);
}

export function missingForIntegration(): Missing {
  const release = existsSync("/etc/debian_version")
    ? readFileSync("/etc/debian_version", "utf8")
    : "";
  return (
    missingForEmulation() ??
    firstOf(
      "c++",
      "clang-19",
      "arduino-builder",
      ...(release.startsWith("12.") ? ["clang-14"] : []),
    ) ??
    (existsSync("/usr/share/arduino/hardware/arduino/avr") ? undefined : "Arduino's AVR core") ??
    (isOnPath("simavr") ? undefined : "simavr")
  );
}

export function missingForSanitizers(): Missing {
  return (
    missingTool(HOST) ??
    firstOf("gcc", "clang-19", "valgrind") ??
    (canBuildAndRun("-fsanitize=memory", "clang-19") ? undefined : "Clang's sanitizers")
  );
}

export function missingForPeer(): Missing {
  if (!answers("javac")) return "a JDK";
  return existsSync(".toolchain/peer") ? undefined : "Bouncy Castle";
}

export function missingForLeakage(): Missing {
  const hasUnicorn = existsSync(".toolchain/unicorn") || canBuildAndRun("-lunicorn");
  return missingForEmulation() ?? (hasUnicorn ? undefined : "Unicorn");
}

export function missingForPlatforms(): Missing {
  const needs = {
    "its npm packages": existsSync("test/platforms/node_modules"),
    "clang-19": isOnPath("clang-19"),
    "a current Node": existsSync(".toolchain/node-current"),
    Chromium: process.env.LWC_CHROMIUM || ["chromium", "chromium-browser"].some(isOnPath),
    Firefox: process.env.LWC_FIREFOX || ["firefox-esr", "firefox"].some(isOnPath),
    "WebKitWebDriver and Xvfb": ["WebKitWebDriver", "xvfb-run"].every(isOnPath),
  };
  return Object.entries(needs).find(([, isThere]) => !isThere)?.[0];
}
