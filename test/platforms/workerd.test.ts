/** The packed package behind `workerd serve`, where one instance serves every request. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, readFileSync, writeFileSync } from "node:fs";
import { type ClientRequest, type IncomingMessage, request } from "node:http";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { compatibilityDate as NEWEST } from "workerd";
import { asconAead128, delirium, dumbo, jumbo, xoodyak, xoodyakHash } from "../../dist/index.js";
import { createKeyring } from "../../dist/keyring.js";
import { createPassphraseKey } from "../../dist/passphrase.js";
import { decryptStream, encryptStream } from "../../dist/stream.js";
import { counting, hex, sha256 } from "../support/vectors.js";
import { PASSPHRASE } from "./app/samples.js";
import { createProject, tool } from "./project.js";

/** A compatibility date, and then flags. From 2026-08-04, nodejs_compat is the default. */
const SETTINGS = [
  "2022-01-01 streams_enable_constructors",
  "2022-11-30 nodejs_compat",
  "2025-01-01",
  "2025-01-01 nodejs_compat",
  `${NEWEST} no_nodejs_compat no_nodejs_compat_v2`,
  NEWEST,
];
/** From 1 kB to 6 MB. */
const FILES = [
  "node_modules/typescript/lib/_tsc.js",
  "LICENSE",
  "node_modules/typescript/lib/lib.dom.d.ts",
  "wasm/generated/keccak-simd.wasm",
];
/** No two of its chunks are alike, and it is too long for one turn. */
const MESSAGE = readFileSync(FILES[0]).subarray(0, 600_000);
/** workerd keeps a stream that hangs open for good. After this much silence, a test gives up. */
const PATIENCE_MILLISECONDS = 20_000;

const { folder, remove } = createProject();
afterAll(remove);

/** As Wrangler does: one script, with the `.wasm` files beside it as modules. */
async function bundle(entry: string) {
  const { metafile } = await build({
    absWorkingDir: folder,
    entryPoints: [entry],
    outdir: "bundled",
    bundle: true,
    format: "esm",
    target: "es2024",
    keepNames: true,
    conditions: ["workerd", "worker", "browser"],
    loader: { ".wasm": "copy" },
    metafile: true,
  });
  const wasm = Object.keys(metafile.outputs).filter((path) => path.endsWith(".wasm"));
  return [
    `(name = "${entry}", esModule = embed "bundled/${entry}")`,
    ...wasm.map((path) => `(name = "${basename(path)}", wasm = embed "${path}")`),
  ];
}

const SERVER = await bundle("server.js");
const EARLY_SERVER = await bundle("early-server.js");

async function responseTo(outgoing: ClientRequest): Promise<IncomingMessage> {
  const [response] = await once(outgoing, "response");
  outgoing.on("error", (error) => response.destroy(error));
  return response;
}

async function serve(modules: string[], settings: string) {
  const [date, ...flags] = settings.split(" ");
  writeFileSync(
    join(folder, "serve.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
     const config :Workerd.Config = (
       services = [(name = "main", worker = (
         modules = [${modules}],
         compatibilityDate = "${date}",
         compatibilityFlags = ${JSON.stringify(flags)}))],
       sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`,
  );
  const child = spawn(tool("workerd"), ["serve", "serve.capnp", "--verbose", "--control-fd=3"], {
    cwd: folder,
    env: { ...process.env, PWD: folder },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  let log = "";
  for (const output of [child.stdout, child.stderr])
    output.on("data", (text) => {
      log += text;
    });
  const closed = once(child, "close");
  const { port } = await Promise.race([
    once(child.stdio[3], "data").then(([event]) => JSON.parse(event)),
    closed.then(() => Promise.reject(new Error(`workerd did not start:\n${log}`))),
  ]);

  const failure = (what: string) => new Error(`${what}\n${log.replace(/^stack: .*\n/gm, "")}`);
  let hung: string | undefined;

  function connect(path: string) {
    if (hung) throw failure(`An earlier request for ${hung} hung.`);
    const outgoing = request({ host: "127.0.0.1", port, path, method: "POST", agent: false });
    return outgoing.setTimeout(PATIENCE_MILLISECONDS, () => {
      hung = path;
      outgoing.destroy(new Error("The request hung."));
    });
  }

  /** Reads the response while the body is still being sent. */
  async function send(path: string, body: Uint8Array | Readable = new Uint8Array()) {
    const outgoing = connect(path);
    (body instanceof Readable ? body : Readable.from([body])).pipe(outgoing);
    const explain = ({ message }: Error) => Promise.reject(failure(`${path}: ${message}`));
    const response = await responseTo(outgoing).catch(explain);
    const bytes = await buffer(response).catch(explain);
    if (response.statusCode !== 200) throw failure(`${response.statusCode} ${bytes}`);
    expect(response.headers.backend).toBe("simd128");
    return bytes;
  }

  async function stop() {
    child.kill("SIGKILL");
    await closed;
  }

  async function finalLog() {
    await send("/log-rejections");
    await stop();
    return log;
  }

  return { connect, send, stop, finalLog };
}

type Server = Awaited<ReturnType<typeof serve>>;

async function serveForTest(modules: string[], settings: string) {
  const server = await serve(modules, settings);
  onTestFinished(server.stop);
  return server;
}

const digestOf = (bytes: Uint8Array) => sha256(bytes);
const keyOf = (aead: typeof delirium) => aead.importKey(counting(16));
const key = await keyOf(delirium);

const through = (source: Uint8Array | Readable, transform: TransformStream) =>
  Readable.fromWeb(
    Readable.toWeb(source instanceof Readable ? source : Readable.from([source])).pipeThrough(
      transform,
    ),
  );

const STREAM = await buffer(through(MESSAGE, encryptStream(key)));

const ring = await createKeyring({ keys: { 7: counting(32) }, primary: 7 });
const locked = await createPassphraseKey(PASSPHRASE, { cost: 13 });

/** Each sends `message` in one request, and gives what Node makes of the response. */
const ROUND_TRIPS = {
  async seal({ send }: Server, aead: typeof delirium, message: Uint8Array) {
    return (await keyOf(aead)).open(await send(`/seal/${aead.name}`, message));
  },
  async open({ send }: Server, aead: typeof delirium, message: Uint8Array) {
    return send(`/open/${aead.name}`, await (await keyOf(aead)).seal(message));
  },
  async encrypt({ send }: Server, aead: typeof delirium, message: Uint8Array) {
    const stream = await send(`/encrypt/${aead.name}`, message);
    return buffer(through(stream, decryptStream(await keyOf(aead))));
  },
  async decrypt({ send }: Server, aead: typeof delirium, message: Uint8Array) {
    return send(`/decrypt/${aead.name}`, through(message, encryptStream(await keyOf(aead))));
  },
  batch: (server: Server, aead: typeof delirium, message: Uint8Array) =>
    inPieces(server, aead, message, "seal-many", 1000),
};

async function inPieces(
  { send }: Server,
  aead: typeof delirium,
  message: Uint8Array,
  route: string,
  length: number,
) {
  const sealed = await send(`/${route}/${aead.name}?length=${length}`, message);
  const [key, step] = [await keyOf(aead), aead.sealedLength(length)];
  const opened = [];
  for (let at = 0; at < sealed.length; at += step)
    opened.push(key.openSync(sealed.subarray(at, at + step)));
  return Buffer.concat(opened);
}

async function expectEachKindToWork(server: Server, aead = delirium, message = MESSAGE) {
  for (const [kind, roundTrip] of Object.entries(ROUND_TRIPS))
    expect(sha256(await roundTrip(server, aead, message)), kind).toBe(sha256(message));
}

describe.each(SETTINGS)("at %s", (settings) => {
  let server: Server;
  beforeAll(async () => {
    server = await serve(SERVER, settings);
    return server.stop;
  });

  test("short streams work request after request", async () => {
    for (const length of [100, 0, 100, 1]) {
      const message = MESSAGE.subarray(0, length);
      expect(hex(await ROUND_TRIPS.encrypt(server, delirium, message))).toBe(hex(message));
    }
  });

  test("a key from the global scope serves long messages, streams and batches", async () => {
    await expectEachKindToWork(server);
  });

  test("a key from one request serves the later ones", async () => {
    for (const aead of [dumbo, jumbo, xoodyak])
      await expectEachKindToWork(server, aead, MESSAGE.subarray(0, 150_000));
  });

  test("two long seals at once in one request both finish", async () => {
    const opened = await inPieces(server, delirium, MESSAGE, "seal-each", MESSAGE.length / 2);
    expect(sha256(opened)).toBe(sha256(MESSAGE));
  });

  test("twenty requests at once each get their own answer, even as a module first loads", async () => {
    const calls = [asconAead128, delirium, asconAead128, delirium].flatMap((aead) =>
      Object.values(ROUND_TRIPS).map((roundTrip) => ({ aead, roundTrip })),
    );
    const messages = calls.map((_, i) => MESSAGE.subarray(i * 20_000));
    const results = await Promise.all(
      calls.map(({ aead, roundTrip }, i) => roundTrip(server, aead, messages[i])),
    );
    expect(results.map(digestOf)).toEqual(messages.map(digestOf));
  });

  test("ranges and long hashes are right, in a row and at once", async () => {
    const expected = [MESSAGE.subarray(70_000, 500_000), await xoodyakHash.digest(MESSAGE)];
    for (const _ of ["first", "second"]) {
      const results = await Promise.all([
        server.send("/range?start=70000&end=500000", STREAM),
        server.send("/hash", MESSAGE),
      ]);
      expect(results.map(digestOf)).toEqual(expected.map(digestOf));
    }
  });

  test("files from disk stream through on SIMD, both ways, one after another", async () => {
    for (const path of FILES) {
      const encrypted = await server.send("/encrypt", createReadStream(path));
      const results = [
        await buffer(through(encrypted, decryptStream(key))),
        await server.send("/decrypt", through(createReadStream(path), encryptStream(key))),
      ];
      expect(results.map(digestOf), path).toEqual(Array(2).fill(sha256(readFileSync(path))));
    }
  });

  test("a forged message and a forged or cut stream are refused with their codes", async () => {
    const forged = Buffer.from(STREAM);
    forged[300_000] ^= 1;
    await expect(server.send("/open", MESSAGE)).rejects.toThrow(/^400 AUTHENTICATION_FAILED/);
    await expect(server.send("/decrypt-whole", forged)).rejects.toThrow(
      /^400 AUTHENTICATION_FAILED/,
    );
    await expect(server.send("/decrypt-whole", STREAM.subarray(0, 50))).rejects.toThrow(
      /^400 TRUNCATED/,
    );
  });

  test("timers run during a long call", async () => {
    expect(String(await server.send("/timer"))).toBe("true");
  });

  test("an abort rejects with its reason, between turns and at a silent source", async () => {
    expect(JSON.parse(String(await server.send("/abort")))).toEqual([
      "rejected between turns",
      "rejected at a source",
    ]);
  });

  test.each([
    ["before their first turn", 0],
    ["midway", 1],
  ])("a request that leaves calls pending %s holds up no other", async (_, wait) => {
    const [beside, left] = await Promise.all([
      ROUND_TRIPS.seal(server, delirium, MESSAGE),
      server.send(`/abandon?wait=${wait}`),
    ]);
    expect([sha256(beside), String(left)]).toEqual([sha256(MESSAGE), "left"]);
    await expectEachKindToWork(server);
  });

  test("a keyring from the global scope serves several tenants at once", async () => {
    const opened = [1, 2, 3, 4].map(async (tenant) =>
      ring
        .derive(`tenant ${tenant}`)
        .open(await server.send(`/tenant-seal?tenant=${tenant}`, MESSAGE)),
    );
    expect((await Promise.all(opened)).map(digestOf)).toEqual(Array(4).fill(sha256(MESSAGE)));
  });

  test("a passphrase serves requests at once, beside and after one that abandons its scrypt", async () => {
    const messages = [0, 1, 2, 3].map((i) => MESSAGE.subarray(i, 1000));
    const stream = await buffer(through(MESSAGE, locked.encryptStream()));
    const seal = async (message) => locked.open(await server.send("/passphrase-seal", message));
    const [left, ...results] = await Promise.all([
      server.send("/passphrase-abandon"),
      server.send("/passphrase-decrypt", stream),
      ...messages.map(seal),
    ]);
    results.push(await seal(MESSAGE));
    expect(String(left)).toBe("left");
    expect(results.map(digestOf)).toEqual([MESSAGE, ...messages, MESSAGE].map(digestOf));
  });

  test("a timer's abort stops scrypt", async () => {
    expect(String(await server.send("/passphrase-abort"))).toBe("aborted");
  });

  test("all that leaves no error and no warning in the log", async () => {
    expect(await server.finalLog()).toBe("");
  });

  test("a client that disconnects in mid-stream holds up no other", async () => {
    const server = await serveForTest(SERVER, settings);
    for (const [path, body] of [
      ["/encrypt", MESSAGE],
      ["/decrypt", STREAM],
    ] as const) {
      const outgoing = server.connect(path);
      outgoing.write(body.subarray(0, -1000));
      const response = await responseTo(outgoing);
      expect(response.statusCode).toBe(200);
      let received = 0;
      // Leaving the loop closes the connection.
      for await (const { length } of response) {
        received += length;
        if (received > 100_000) break;
      }
      expect([received > 100_000, response.complete]).toEqual([true, false]);
    }
    await expectEachKindToWork(server);
    // workerd may note the lost connections itself.
    expect(await server.finalLog()).not.toMatch(/Unhandled|LwcError|warning|different request/i);
  });

  test("at the global scope encrypt works, seal names getRandomValues, and requests work after", async () => {
    const { connect } = await serveForTest(EARLY_SERVER, settings);
    const response = await responseTo(connect("/").end());
    const [short, long] = [100, 1_000_000].map((length) =>
      hex(key.encryptSync(counting(12), counting(length)).subarray(-16)),
    );
    expect(JSON.parse(String(await buffer(response)))).toEqual({
      atStart: {
        short,
        long,
        seal: expect.stringMatching(/^BACKEND_UNAVAILABLE.*getRandomValues/),
      },
      inRequest: { short, long, seal: expect.stringMatching(/^[0-9a-f]{32}$/) },
    });
  });
});

test("before 2022-11-30, streams name the flag that they need, and the rest works", async () => {
  const server = await serveForTest(SERVER, "2022-01-01");
  for (const path of ["/encrypt", "/decrypt"]) {
    await expect(server.send(path)).rejects.toThrow(
      /^400 BACKEND_UNAVAILABLE.*streams_enable_constructors/,
    );
  }
  expect(sha256(await ROUND_TRIPS.seal(server, delirium, MESSAGE))).toBe(sha256(MESSAGE));
  expect(await server.send("/range?start=5&end=50", STREAM)).toEqual(MESSAGE.subarray(5, 50));
});

test.each([SETTINGS[0], NEWEST])(
  "at %s, a stray rejection would be in the log",
  async (settings) => {
    const server = await serveForTest(SERVER, settings);
    await server.send("/plant-rejection");
    expect(await server.finalLog()).toMatch(/Unhandled: Error: planted/);
  },
);
