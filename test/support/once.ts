import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { inject } from "vitest";
import { oncePerName } from "./vectors.js";

/** As `oncePerName`, for all the files of one run: several tiers want the model's same answers. */
export function oncePerRun(label: string, make: (name: string) => unknown) {
  return oncePerName((name) => {
    const path = join(inject("scratch"), `${label} ${name}`);
    if (!existsSync(path)) {
      // Another file may look at any moment, so it appears whole.
      writeFileSync(`${path} ${process.pid}`, serialize(make(name)));
      renameSync(`${path} ${process.pid}`, path);
    }
    return deserialize(readFileSync(path));
  });
}
