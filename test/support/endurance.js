/** Measures what many forged packets and dropped keys leave on the heap. It needs --expose-gc. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { getHeapSpaceStatistics } from "node:v8";

const ENTRIES = process.env.LWC_ENTRY ? ["/native"] : ["", "/research", "/js", "/research/js"];
const ROUND = 100;

// Stack traces would take most of the time.
Error.stackTraceLimit = 0;

async function liveBytes() {
  // Buffers are freed some time after the collection that finds them dead.
  for (let i = 0; i < 3; i++) {
    globalThis.gc();
    await nextTurn();
  }
  // Machine code grows as more of it is optimised, at moments that depend on the machine's load.
  const spaces = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.includes("code"));
  const heapBytes = spaces.reduce((sum, { space_used_size }) => sum + space_used_size, 0);
  return heapBytes + process.memoryUsage().arrayBuffers;
}

/** Half are refused singly and half in a batch. Returns how many were. */
async function forgePackets({ algorithm, key }) {
  const packets = Array.from({ length: ROUND / 2 }, (_, i) => new Uint8Array(32).fill(i));
  if (key.verifySync)
    return [...packets, ...packets].filter((data) => !key.verifySync(data.subarray(16), data))
      .length;
  if (!key.openSync) return 0;
  const results = await algorithm.openMany(packets.map((data) => ({ key, data })));
  let refused = results.filter((result) => result === null).length;
  for (const data of packets) {
    try {
      key.openSync(data);
    } catch (error) {
      if (error.code === "AUTHENTICATION_FAILED") refused++;
    }
  }
  return refused;
}

/** None is destroyed. */
async function dropKeys({ algorithm, backend, raw }) {
  for (let i = 0; i < ROUND; i++) await algorithm.importKey(raw, { backend });
  return ROUND;
}

/** Every back end has a few rounds, and the quick ones share the rest of `total`. */
export async function measureGrowth(total, wrap = (algorithm) => algorithm) {
  const entries = await Promise.all(ENTRIES.map((path) => import(`elephant-lwc${path}`)));
  const subjects = [];
  for (const algorithm of entries
    .flatMap(Object.values)
    .filter((each) => each.importKey)
    .map(wrap)) {
    const raw = algorithm.generateKey();
    for (const backend of algorithm.backends)
      subjects.push({ algorithm, backend, raw, key: await algorithm.importKey(raw, { backend }) });
  }
  const quick = subjects.filter(
    ({ algorithm, backend }) =>
      backend === algorithm.backends[0] &&
      backend !== "js" &&
      /^(delirium|xoodyak|ascon-aead128)$/.test(algorithm.name),
  );
  const growth = {};
  for (const work of [forgePackets, dropKeys]) {
    const everywhere = async () => {
      let count = 0;
      for (const subject of subjects) count += await work(subject);
      return count;
    };
    // The first use fills caches and compiles.
    await everywhere();
    const before = await liveBytes();
    let count = (await everywhere()) + (await everywhere());
    for (let i = 0; i < total / ROUND; i++) count += await work(quick[i % quick.length]);
    growth[work.name] = { count, bytes: (await liveBytes()) - before };
  }
  return growth;
}
