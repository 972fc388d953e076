/** Vitest runs this once, before any tier. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type {} from "vitest";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    /** A folder that all the files of this run share. */
    scratch: string;
  }
}

export function setup(project: TestProject): () => void {
  // Vitest may have been started without `npm test`, and must not meet an old dist/.
  execFileSync(process.execPath, ["ts/tools/bootstrap.js"], { stdio: "inherit" });
  const scratch = mkdtempSync(join(tmpdir(), "lwc-run-"));
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true });
}
