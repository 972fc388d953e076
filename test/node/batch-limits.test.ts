import { execFileSync } from "node:child_process";
import { delirium, sundaeGift96 } from "elephant-lwc";
import { expect, test } from "vitest";
import { allocationsDuring, lwcError, runScript } from "../support/library.js";
import { ENTRY, IS_SANITIZED } from "../support/settings.js";
import { counting } from "../support/vectors.js";

const key = await delirium.importKey(counting(16));
/** Its pages are never touched. */
const GIBIBYTE = new Uint8Array(2 ** 30);

test.each([
  ["2^24 items", () => new Array(2 ** 24 + 1), /2\^24 items/],
  ["16 GiB of data", () => Array(17).fill({ key, data: GIBIBYTE }), /16 GiB/],
  [
    "16 GiB of associated data",
    () => Array(17).fill({ key, data: counting(50), associatedData: GIBIBYTE }),
    /16 GiB/,
  ],
  [
    "16 GiB in short items",
    () => Array(300_000).fill({ key, data: GIBIBYTE.subarray(0, 60_000) }),
    /16 GiB/,
  ],
])("more than %s is refused before any copy", async (_, makeItems, limit) => {
  const items = makeItems();
  for (const method of ["sealMany", "openMany"]) {
    const allocations = await allocationsDuring(() =>
      expect(delirium[method](items)).rejects.toEqual(lwcError("TOO_LARGE", limit)),
    );
    expect(allocations).toEqual([]);
  }
});

test("a getter is read once, even in a batch that is measured first", async () => {
  let reads = 0;
  const item = {
    key,
    get data() {
      reads++;
      return GIBIBYTE.subarray(0, 90_000);
    },
  };
  await delirium.sealMany(Array(200).fill(item));
  expect(reads).toBe(200);
});

const sealing = (count: number, length: number, options = "") => `
  import { delirium } from "${ENTRY}";
  const item = { key: await delirium.importKey(new Uint8Array(16)), data: new Uint8Array(${length}) };
  const outcome = await delirium.sealMany(Array(${count}).fill(item), { ${options} }).then(
    ({ length }) => length, ({ code }) => code);
  console.log(JSON.stringify(outcome));
`;

test("results that the heap cannot hold give OUT_OF_MEMORY, and the documented heap is enough", () => {
  const flags = ["--max-old-space-size=128"];
  expect(runScript(sealing(1e6, 32), flags)).toBe("OUT_OF_MEMORY");
  expect(runScript(sealing(400_000, 32), flags)).toBe(400_000);
  expect(runScript(sealing(900_000, 32, "out: new Uint8Array(6e7)"), flags)).toBe(900_000);
});

// ASan cannot start under such a limit.
test.runIf(process.platform === "linux" && !IS_SANITIZED)(
  "bytes that memory cannot hold give OUT_OF_MEMORY",
  () => {
    const command = 'ulimit -d 1200000 && exec "$0" --input-type=module --eval "$1"';
    const output = execFileSync("sh", ["-c", command, process.execPath, sealing(1e5, 60_000)]);
    expect(JSON.parse(output)).toBe("OUT_OF_MEMORY");
  },
);

test("memory follows the bytes, in whatever order long and short items and back ends come", async () => {
  const keys = await Promise.all(
    sundaeGift96.backends.map((backend) => sundaeGift96.importKey(counting(16), { backend })),
  );
  const items = Array.from({ length: 400 }, (_, i) => ({
    key: keys[i % keys.length],
    data: GIBIBYTE.subarray(0, i % 3 ? 16 : 102_400),
  }));
  const total = (arrays) => arrays.reduce((sum, { length }) => sum + length, 0);
  const controller = new AbortController();
  const allocations = await allocationsDuring(async () => {
    const pending = sundaeGift96.sealMany(items, { signal: controller.signal });
    controller.abort("stop");
    await expect(pending).rejects.toBe("stop");
  });
  const ratio = total(allocations) / total(items.map(({ data }) => data));
  expect(ratio).toBeGreaterThan(0.9);
  expect(ratio).toBeLessThan(1.1);
});
