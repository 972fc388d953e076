/** Paths that stand for a descriptor, such as /dev/stdout, /dev/fd/3 and links to them. */
import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute } from "node:path";

/** As in Linux. */
const MAX_LINKS = 40;

export function descriptorNamedBy(path: string): number | undefined {
  // Even where the system has no such file.
  if (path === "/dev/stdout" || path === "/dev/fd/1") return 1;
  const table = new RegExp(`^/(dev|proc/${process.pid}(/task/\\d+)?)/fd$`);
  try {
    for (let links = 0, next = path; links < MAX_LINKS; links++) {
      const folder = realpathSync.native(dirname(next));
      if (table.test(folder) && /^\d+$/.test(basename(next))) return Number(basename(next));
      const target = readlinkSync(next);
      next = isAbsolute(target) ? target : `${folder}/${target}`;
    }
  } catch {
    // The links end at an ordinary name.
  }
  return undefined;
}
