/** A server for workerd. The path is /route/algorithm, and every key is the bytes 0 to 15. */
import { asconAead128, delirium, dumbo, jumbo, LwcError, xoodyak, xoodyakHash } from "elephant-lwc";
import { createKeyring } from "elephant-lwc/keyring";
import { createPassphraseKey } from "elephant-lwc/passphrase";
import { decryptRange, decryptStream, encryptStream } from "elephant-lwc/stream";
import { counting } from "./answers.js";
import { PASSPHRASE } from "./samples.js";

const AEADS = [asconAead128, delirium, dumbo, jumbo, xoodyak];
/** Many turns' worth. */
const SLOW_BYTES = 8 * 2 ** 20;

/** At older dates workerd reports a rejection too early, and then takes that back. */
const unhandled = new Map();
addEventListener("unhandledrejection", ({ promise, reason }) => {
  unhandled.set(promise, reason);
});
addEventListener("rejectionhandled", ({ promise }) => {
  unhandled.delete(promise);
});

/** Delirium's is from the global scope. The others are from the first request that needs them. */
const keys = new Map([[delirium, await delirium.importKey(counting(16))]]);

const ring = await createKeyring({ keys: { 7: counting(32) }, primary: 7 });
/** Its scrypt takes several turns. */
const locked = await createPassphraseKey(PASSPHRASE, { cost: 13 });

function piecesOf(bytes, length) {
  return Array.from({ length: Math.ceil(bytes.byteLength / length) }, (_, i) =>
    bytes.slice(i * length, (i + 1) * length),
  );
}

const joined = (pieces) => new Blob(pieces).arrayBuffer();

const ROUTES = {
  encrypt: ({ key, request }) => request.body.pipeThrough(encryptStream(key)),
  decrypt: ({ key, request }) => request.body.pipeThrough(decryptStream(key)),
  "decrypt-whole": (call) => new Response(ROUTES.decrypt(call)).arrayBuffer(),
  seal: async ({ key, request }) => key.seal(await request.arrayBuffer()),
  open: async ({ key, request }) => key.open(await request.arrayBuffer()),
  hash: async ({ request }) => xoodyakHash.digest(await request.arrayBuffer()),

  "tenant-seal": async ({ request, query }) =>
    ring.derive(`tenant ${query.tenant}`).seal(await request.arrayBuffer()),
  "passphrase-seal": async ({ request }) => locked.seal(await request.arrayBuffer()),
  "passphrase-decrypt": ({ request }) => request.body.pipeThrough(locked.decryptStream()),

  /** Responds while scrypt is pending. */
  async "passphrase-abandon"() {
    locked.seal(counting(1));
    await new Promise((resolve) => setTimeout(resolve));
    return "left";
  },

  async "passphrase-abort"() {
    const controller = new AbortController();
    setTimeout(() => controller.abort("aborted"), 1);
    const slow = await createPassphraseKey(PASSPHRASE, { cost: 16 });
    return slow.sealText("", { signal: controller.signal }).catch(String);
  },

  range: async ({ key, request, query }) =>
    decryptRange(key, await request.blob(), query.start, query.end, {
      signal: new AbortController().signal,
    }),

  async "seal-each"({ key, request, query }) {
    const pieces = piecesOf(await request.arrayBuffer(), query.length);
    return joined(await Promise.all(pieces.map((piece) => key.seal(piece))));
  },

  async "seal-many"({ aead, key, request, query }) {
    const pieces = piecesOf(await request.arrayBuffer(), query.length);
    return joined(await aead.sealMany(pieces.map((data) => ({ key, data }))));
  },

  /** Responds with work of each kind pending: at once, or when the first has had a turn. */
  async abandon({ aead, key, query }) {
    const data = new Uint8Array(SLOW_BYTES);
    const hadTurn = new Promise((onProgress) => key.seal(data, { onProgress }));
    aead.sealMany(piecesOf(data, 2 ** 16).map((data) => ({ key, data })));
    xoodyakHash.digest(data, { signal: new AbortController().signal });
    const { readable, writable } = encryptStream(key);
    writable.getWriter().write(data);
    readable.pipeTo(new WritableStream());
    if (query.wait) await hadTurn;
    return "left";
  },

  async abort({ key }) {
    const [working, waiting] = [new AbortController(), new AbortController()];
    const silent = {
      size: 1000,
      read: () => new Promise(() => setTimeout(() => waiting.abort("at a source"), 0)),
    };
    const outcomes = await Promise.allSettled([
      key.seal(new Uint8Array(SLOW_BYTES), {
        signal: working.signal,
        onProgress: () => queueMicrotask(() => working.abort("between turns")),
      }),
      decryptRange(key, silent, 0, 1, { signal: waiting.signal }),
    ]);
    return JSON.stringify(outcomes.map(({ status, reason }) => `${status} ${reason}`));
  },

  /** Whether a timer that is set in a long call runs before the call ends. */
  async timer({ key }) {
    let [isSet, hasRun] = [false, false];
    const onProgress = () => {
      if (isSet) return;
      isSet = true;
      setTimeout(() => {
        hasRun = true;
      }, 0);
    };
    await key.seal(new Uint8Array(SLOW_BYTES), { onProgress });
    return String(hasRun);
  },

  "plant-rejection"() {
    Promise.reject(new Error("planted"));
  },

  "log-rejections"() {
    for (const reason of unhandled.values()) console.error(`Unhandled: ${reason}`);
  },
};

export default {
  async fetch(request) {
    const { pathname, searchParams } = new URL(request.url);
    const [, route, name] = pathname.split("/");
    const query = Object.fromEntries([...searchParams].map(([name, text]) => [name, Number(text)]));
    const aead = AEADS.find((aead) => aead.name === name) ?? delirium;
    if (!keys.has(aead)) keys.set(aead, await aead.importKey(counting(16)));
    const key = keys.get(aead);
    try {
      const body = await ROUTES[route]({ aead, key, request, query });
      return new Response(body, { headers: { backend: key.backend } });
    } catch (error) {
      if (!(error instanceof LwcError)) throw error;
      return new Response(`${error.code}: ${error.message}`, { status: 400 });
    }
  },
};
