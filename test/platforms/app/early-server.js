/** Makes calls at workerd's global scope, where timers and random numbers throw. */
import { delirium, LwcError } from "elephant-lwc";
import { counting, hex, LONG_BYTES } from "./answers.js";

const key = await delirium.importKey(counting(16));
const outcomeOf = (pending) =>
  pending.then(
    (bytes) => hex(bytes.subarray(-16)),
    (error) => `${error instanceof LwcError ? error.code : error.name}: ${error.message}`,
  );

async function outcomes() {
  return {
    short: await outcomeOf(key.encrypt(counting(12), counting(100))),
    long: await outcomeOf(key.encrypt(counting(12), counting(10 * LONG_BYTES))),
    seal: await outcomeOf(key.seal(counting(100))),
  };
}

const atStart = await outcomes();

export default {
  fetch: async () => new Response(JSON.stringify({ atStart, inRequest: await outcomes() })),
};
