/** The blocks of docs/recipes.md, against SQLite, Chromium's IndexedDB and an HTTP server. */
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { createKeyring, readEnvelope } from "elephant-lwc/keyring";
import { build } from "esbuild";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { launchChromium } from "./browsers.js";
import { BLOCKS, faulty, listen, PAGE, projectWith, start } from "./recipes-project.js";
import { serveRanges } from "./recipes-server.js";

const [APP_KEY_1, APP_KEY_2] = ["11", "22"].map((byte) => byte.repeat(16));
/** The environment before a rotation, and after its steps. */
const BEFORE = { APP_KEY_1, APP_PRIMARY_KEY: "1" };
const ADDED = { ...BEFORE, APP_KEY_2 };
const PROMOTED = { ...ADDED, APP_PRIMARY_KEY: "2" };
const DROPPED = { APP_KEY_2, APP_PRIMARY_KEY: "2" };

let browser: Awaited<ReturnType<typeof launchChromium>>;
beforeAll(async () => {
  browser = await launchChromium();
  return () => browser.close();
});

/** Gives a way to open tabs that share their storage. In each, the exports of `main` are globals. */
async function site(main: string, files = {}) {
  const { outputFiles } = await build({
    stdin: {
      contents: 'import * as main from "./main.js"; Object.assign(globalThis, main);',
      resolveDir: projectWith({ ...files, "main.js": main }),
    },
    bundle: true,
    format: "esm",
    write: false,
  });
  const url = await listen((request, response) => {
    const isScript = request.url === "/main.js";
    response.setHeader("Content-Type", isScript ? "text/javascript" : "text/html");
    response.end(isScript ? outputFiles[0].text : '<script type="module" src="main.js"></script>');
  });
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  return async () => {
    const page = await context.newPage();
    await page.goto(url);
    const run = (code: string) =>
      page.evaluate(`(async () => ${code})().catch((error) => error.code ?? error.message)`);
    return Object.assign(run, { reload: () => page.reload() });
  };
}

describe("the page", () => {
  test("has no block but those that run here", () => {
    const names = ["keys", "contacts", "reencrypt", "vault", "encrypt", "http-source", "seek"];
    expect(Object.keys(BLOCKS)).toEqual(names.map((name) => `${name}.js`));
    expect(PAGE.match(/```/g)).toHaveLength(2 * names.length);
  });

  test("names in its table only what the row's entry exports", () => {
    const load = createRequire(resolve("package.json"));
    const missingIn = (row: string) => {
      const names = Array.from(row.matchAll(/`(.*?)`/g), ([, name]) => name);
      const entry = load(names.pop());
      return names.filter((name) => !(name in entry));
    };
    const rows = PAGE.match(/^\|.*/gm).slice(2);
    expect(rows.length).toBeGreaterThan(5);
    expect(rows.flatMap(missingIn)).toEqual([]);
    expect(missingIn("| `openStream` | `elephant-lwc/keyring` |")).toEqual(["openStream"]);
  });
});

describe("a column in SQLite", () => {
  const FILES = {
    "app.js": readFileSync("test/platforms/recipes-app.js"),
    // Tells the test when the job has read its first batch, and is about to write.
    "announce.js": `
      import { DatabaseSync } from "node:sqlite";
      const { exec } = DatabaseSync.prototype;
      DatabaseSync.prototype.exec = function (sql) {
        if (sql.startsWith("BEGIN")) process.send(sql);
        return exec.call(this, sql);
      };`,
  };
  /** In the job's order, and enough for several batches. */
  const ROWS = ["acme", "initech", "o'brien"].flatMap((tenant) =>
    Array.from({ length: 250 }, (_, i) => [tenant, String(1000 + i)]),
  );
  const emailOf = ([tenant, id], version = 0) => `zoë.${id}.${version}@${tenant}.example`;
  const setting = (rows, version?) =>
    rows.map((row) => ["setEmail", ...row, emailOf(row, version)]);
  const getting = (rows) => rows.map((row) => ["getEmail", ...row]);
  const STORE = "UPDATE contacts SET email = ? WHERE tenant = ? AND id = ?";

  async function application(folder: string, env: object) {
    const { child, nextMessage } = start(folder, env, "app.js");
    await nextMessage();
    return (...calls) => {
      child.send(calls);
      return nextMessage();
    };
  }

  async function filled(files = {}) {
    const folder = projectWith({ ...FILES, ...files });
    const app = await application(folder, BEFORE);
    await app(["sql", "BEGIN"], ...setting(ROWS), ["sql", "COMMIT"]);
    const stored = async () => {
      const [rows] = await app(["sql", "SELECT email FROM contacts ORDER BY tenant, id"]);
      return rows.map(({ email }) => email);
    };
    return { folder, app, stored };
  }

  function onDisk(folder: string) {
    const names = readdirSync(folder).filter((name) => name.startsWith("app.db"));
    return Buffer.concat(names.map((name) => readFileSync(join(folder, name))));
  }

  async function reencrypt(folder: string, env: object) {
    const { status, stdout } = await start(folder, env, "reencrypt.js").ended;
    const lines = String(stdout).split("\n").filter(Boolean);
    return { status, listed: lines.map((line) => Object.values(JSON.parse(line))) };
  }

  /** Another process writes between the job's first read and its write, and on until it ends. */
  async function reencryptInUse(folder: string) {
    const app = await application(folder, PROMOTED);
    const expected = ROWS.map((row) => emailOf(row));
    const write = async (index: number, version: number) => {
      expected[index] = emailOf(ROWS[index], version);
      expect(await app(...setting([ROWS[index]], version))).toEqual([null]);
    };
    await app(["sql", "BEGIN IMMEDIATE"]);
    const job = start(folder, PROMOTED, "--import=./announce.js", "reencrypt.js");
    await job.nextMessage();
    await write(0, 1);
    await app(["sql", "COMMIT"]);
    // The first row is left alone from here on, and so are most others.
    for (let version = 2; version < 300 && job.child.exitCode === null; version++) {
      await write(1 + 10 * ((31 * version) % (ROWS.length / 10)), version);
      await setTimeout(5);
    }
    expect(await job.ended).toMatchObject({ status: 0 });
    return expected;
  }

  test("a value opens only for its own tenant and row, and is not on the disk", async () => {
    const { folder, app, stored } = await filled();
    expect(await app(...getting(ROWS))).toEqual(ROWS.map((row) => emailOf(row)));
    expect(onDisk(folder).includes("initech")).toBe(true);
    expect(onDisk(folder).includes(".example")).toBe(false);

    const [first] = await stored();
    const places = [
      ["acme", "1001"],
      ["initech", "1000"],
    ];
    await app(...places.map((place) => ["sql", STORE, first, ...place]));
    expect(await app(...getting(places))).toEqual(["AUTHENTICATION_FAILED", "WRONG_KEY"]);
    expect(await app(["getEmail", "acme", "none"])).toEqual([null]);
    for (const part of [7, "", "a\0b", "\ud800"]) {
      const refusal = expect.stringMatching("well-formed text");
      const calls = [
        ["setEmail", "acme", part, "a"],
        ["setEmail", part, "1", "a"],
      ];
      expect(await app(...calls)).toEqual([refusal, refusal]);
    }
  });

  test("the job does not pass an empty database, as in a wrong folder", async () => {
    const { status, stderr } = await start(projectWith(), DROPPED, "reencrypt.js").ended;
    expect([status, stderr]).toEqual([1, expect.stringMatching("There are no rows")]);
  });

  test("a rotation loses no write, and ends without the old key", async () => {
    const { folder, app: behind, stored } = await filled();
    const [added, promoted] = await Promise.all(
      [ADDED, PROMOTED].map((env) => application(folder, env)),
    );
    const last = ROWS.slice(-1);
    await promoted(...setting(last));
    expect(await added(...getting(last))).toEqual([emailOf(last[0])]);
    expect(await behind(...getting(last))).toEqual(["UNKNOWN_KEY"]);
    const oldValues = await stored();

    const expected = await reencryptInUse(folder);
    expect(new Set((await stored()).map((email) => readEnvelope(email).keyId))).toEqual(
      new Set([2]),
    );

    // A process that missed step 2 writes under the old key, and step 4 finds that.
    await added(["setEmail", ...ROWS[5], expected[5]]);
    expect(await reencrypt(folder, DROPPED)).toEqual({
      status: 1,
      listed: [[...ROWS[5], "UNKNOWN_KEY"]],
    });
    expect(await reencrypt(folder, PROMOTED)).toEqual({ status: 0, listed: [] });
    expect(await reencrypt(folder, DROPPED)).toEqual({ status: 0, listed: [] });
    const app = await application(folder, DROPPED);
    expect(await app(...getting(ROWS))).toEqual(expected);

    const lingering = (disk) => oldValues.slice(0, -1).some((value) => disk.includes(value));
    expect(lingering(onDisk(folder))).toBe(true);
    await app(["sql", "VACUUM"], ["sql", "PRAGMA wal_checkpoint(TRUNCATE)"]);
    expect(lingering(onDisk(folder))).toBe(false);
  });

  test("control: a job that does not compare before it swaps loses a write", async () => {
    const { folder } = await filled(faulty("reencrypt.js", "AND email = ?", "AND ? NOT NULL"));
    const [written] = await reencryptInUse(folder);
    const app = await application(folder, DROPPED);
    expect(written).toBe(emailOf(ROWS[0], 1));
    expect(await app(["getEmail", ...ROWS[0]])).toEqual([emailOf(ROWS[0], 0)]);
  });

  test("damaged rows are listed and left as they are, even a whole batch of them", async () => {
    const { folder, app, stored } = await filled();
    const damaged = (await stored()).slice(0, 220).map((email) => email.slice(0, -4));
    damaged[0] = "not an envelope";
    const changes = damaged.map((email, i) => ["sql", STORE, email, ...ROWS[i]]);
    await app(["sql", "BEGIN"], ...changes, ["sql", "COMMIT"]);

    expect(await reencrypt(folder, PROMOTED)).toEqual({
      status: 1,
      listed: damaged.map((_, i) => [
        ...ROWS[i],
        i ? "AUTHENTICATION_FAILED" : "UNSUPPORTED_FORMAT",
      ]),
    });
    expect((await stored()).slice(0, damaged.length)).toEqual(damaged);
    const rest = ROWS.slice(damaged.length);
    const after = await application(folder, DROPPED);
    expect(await after(...getting(rest))).toEqual(rest.map((row) => emailOf(row)));
  });
});

describe("notes in IndexedDB", () => {
  const MAIN = 'export * from "./vault.js";';
  /** With a way past the vault, to what is stored. */
  const EXPOSED = { "vault.js": `${BLOCKS["vault.js"]}export { get, put, transact };` };
  const TEXT = "\ufeffBuy peanuts 🐘";
  const unlocking = (passphrase: string) => `void (self.notes = await unlock("${passphrase}"))`;

  test("they open after a reload, and a new passphrase leaves their bytes alone", async () => {
    const tab = await (await site(MAIN, EXPOSED))();
    const stored = () => tab('transact("notes", "readonly", (store) => store.getAll())');
    expect(await tab("hasVault()")).toBe(false);
    expect(await tab('unlock("old")')).toBe("There is no vault yet.");
    expect(await tab('createVault("old")')).toBe(true);
    await tab(unlocking("old"));
    await tab(`Promise.all([notes.save("a", "${TEXT}"), notes.save("b", "")])`);
    const before = await stored();
    expect(before.map((note) => readEnvelope(note).keyId)).toEqual([1, 1]);

    const changes = `["new", "newer"].map((next) => changePassphrase("old", next))`;
    expect(
      await tab(`(await Promise.allSettled(${changes})).map((it) => it.reason?.code)`),
    ).toEqual([undefined, "WRONG_KEY"]);

    await tab.reload();
    expect(await tab("[typeof notes, await hasVault()]")).toEqual(["undefined", true]);
    expect(await tab('unlock("old")')).toBe("WRONG_KEY");
    await tab(unlocking("new"));
    expect(await tab("notes.ids()")).toEqual(["a", "b"]);
    expect(await tab('Promise.all(["a", "b", "c"].map(notes.load))')).toEqual([
      TEXT,
      "",
      undefined,
    ]);
    expect(await stored()).toEqual(before);

    await tab('put("notes", "b", await get("notes", "a"))');
    expect(await tab('notes.load("b")')).toBe("AUTHENTICATION_FAILED");
    await tab("notes.lock()");
    expect(await tab('notes.load("a")')).toBe("KEY_DESTROYED");
  });

  /** Both tabs see no vault. The second's write then waits until the first has saved a note. */
  async function race(vault: string) {
    const quick = vault.replaceAll("Key(passphrase)", "Key(passphrase, { cost: 10 })");
    const held = quick.replace("async function transact(name, mode, act) {", (head) => {
      return `${head} if (mode === "readwrite") await self.beforeWrite?.();`;
    });
    const openTab = await site(MAIN, { "vault.js": held });
    const [first, second] = await Promise.all([openTab(), openTab()]);
    await second(`new Promise((waiting) => {
      const gate = new Promise((resolve) => { self.resume = resolve; });
      self.beforeWrite = () => (waiting(), gate);
      self.created = createVault("same");
    })`);
    const created = [await first('createVault("same")')];
    await first('(await unlock("same")).save("a", "first")');
    created.push(await second("(resume(), created)"));
    await second('(await unlock("same")).save("b", "second")');
    await first.reload();
    const notes = await first('Promise.all(["a", "b"].map((await unlock("same")).load))');
    return { created, notes };
  }

  test("two tabs that create the vault at once lose no note", async () => {
    expect(await race(BLOCKS["vault.js"])).toEqual({
      created: [true, false],
      notes: ["first", "second"],
    });
  });

  test("control: a vault that is created with put loses one", async () => {
    const { "vault.js": vault } = faulty("vault.js", "store.add(", "store.put(");
    expect(await race(vault)).toEqual({ created: [true, true], notes: "WRONG_KEY" });
  });
});

describe("seeking over HTTP", async () => {
  const CHUNK = 65536;
  const plain = randomBytes(100 * CHUNK + 1234);
  const ring = await createKeyring({ keys: { 1: Buffer.from(APP_KEY_1, "hex") }, primary: 1 });
  const seal = (bytes: Uint8Array) =>
    buffer(new Blob([bytes]).stream().pipeThrough(ring.encryptStream({ associatedData: "film" })));
  const sealed = await seal(plain);

  async function open(url: string, options?: object, files = {}) {
    const { httpSource } = await import(join(projectWith(files), "http-source.js"));
    const file = await ring.openStream(await httpSource(url, options), { associatedData: "film" });
    onTestFinished(file.close);
    return file;
  }

  async function expectRange(file, from: number, to: number) {
    expect(plain.subarray(from, to).equals(await file.read(from, to))).toBe(true);
  }

  test("seek.js reads what encrypt.js wrote, under its own name only", async () => {
    const folder = projectWith({ film: plain });
    const run = (...args: string[]) => start(folder, BEFORE, ...args).ended;
    expect(await run("encrypt.js", "film", "film.lwc", "v1")).toMatchObject({ status: 0 });
    const { url } = await serveRanges(readFileSync(join(folder, "film.lwc")));
    const [right, wrong] = await Promise.all(
      ["v1", "v2"].map((name) => run("seek.js", url, name, "5000000", "5100000")),
    );
    expect(right.stdout.equals(plain.subarray(5_000_000, 5_100_000))).toBe(true);
    expect([right.status, wrong.status, wrong.stdout.length]).toEqual([0, 1, 0]);
    expect(wrong.stderr).toMatch("AUTHENTICATION_FAILED");
  });

  test("ten seeks take 13 requests, and fetch only their chunks", async () => {
    const server = await serveRanges(sealed);
    const file = await open(server.url);
    expect([file.size, server.requests]).toEqual([plain.length, 3]);
    for (const chunk of [90, 3, 41, 100, 1, 77, 12, 58, 99, 26]) {
      await expectRange(file, chunk * CHUNK - 500, chunk * CHUNK + 2000);
    }
    expect(server.requests).toBe(13);
    expect(server.bytesSent).toBeLessThan(20 * CHUNK);
  });

  const FAULTS = {
    "ignores Range": [(answer) => Object.assign(answer, { status: 200, body: sealed }), /with 200/],
    fails: [(answer) => Object.assign(answer, { status: 503 }), /with 503/],
    "sends no ETag": [({ headers }) => void delete headers.ETag, /ETag is missing/],
    "sends another range": [
      ({ headers }) => Object.assign(headers, { "Content-Range": `bytes 1-2/${sealed.length}` }),
      /sent bytes 1-2/,
    ],
    "sends too little": [
      (answer) => Object.assign(answer, { body: answer.body.subarray(1) }),
      { code: "TRUNCATED" },
    ],
    "sends other bytes": [
      (answer) => Object.assign(answer, { body: answer.body.map((byte) => byte ^ 1) }),
      { code: expect.stringMatching(/AUTHENTICATION_FAILED|UNSUPPORTED_FORMAT/) },
    ],
    "hangs up in the body": [
      ({ status, headers, body }, response) => {
        response.writeHead(status, headers).write(body, () => response.destroy());
        return true;
      },
      { name: "TypeError" },
    ],
  };

  test.each(Object.keys(FAULTS))(
    "a server that %s gives an error until it recovers",
    async (name) => {
      const [fault, sign] = FAULTS[name];
      const error = sign instanceof RegExp ? { message: expect.stringMatching(sign) } : sign;
      const server = await serveRanges(sealed);
      const file = await open(server.url);
      server.tamper = fault;
      await expect(file.read(0, 10)).rejects.toMatchObject(error);
      await expect(open(server.url)).rejects.toMatchObject(error);
      server.tamper = () => {};
      await expectRange(file, 0, 10);
    },
  );

  test("a replaced file is named as the cause, and without that check still gives no bytes", async () => {
    const server = await serveRanges(sealed);
    const file = await open(server.url);
    const blind = await open(server.url, {}, faulty("http-source.js", "tag !== etag", "false"));
    server.replace(await seal(randomBytes(plain.length)));
    await expect(file.read(0, 10)).rejects.toThrow("The file was replaced.");
    await expect(blind.read(0, 10)).rejects.toMatchObject({ code: "AUTHENTICATION_FAILED" });
  });

  test.each(["an abort of the opening", "an abort of a read", "an answer with the whole file"])(
    "%s ends the download",
    async (cause) => {
      const server = await serveRanges(sealed);
      const file = await open(server.url);
      // The spy keeps each response, or the collector would end its download.
      const spy = vi.spyOn(globalThis, "fetch");
      onTestFinished(() => spy.mockRestore());
      const stop = new AbortController();
      const closed = new Promise((done) => {
        server.tamper = ({ headers }, response) => {
          done(once(response, "close"));
          if (cause.includes("abort")) stop.abort(new Error("Stopped."));
          else response.writeHead(200, headers).write("without end");
          return true;
        };
      });
      const options = { signal: stop.signal };
      const call = cause.includes("opening")
        ? open(server.url, options)
        : file.read(0, 10, options);
      await expect(call).rejects.toThrow(cause.includes("abort") ? "Stopped." : "with 200");
      await closed;
    },
    20_000,
  );

  test("a page on another origin can seek once the headers are exposed", async () => {
    const server = await serveRanges(sealed);
    const openTab = await site(`
      import { parseKey } from "elephant-lwc";
      import { createKeyring } from "elephant-lwc/keyring";
      import { httpSource } from "./http-source.js";
      export async function seek(start, end) {
        const ring = await createKeyring({ keys: { 1: parseKey("${APP_KEY_1}") }, primary: 1 });
        const source = await httpSource("${server.url}");
        const file = await ring.openStream(source, { associatedData: "film" });
        return [...(await file.read(start, end))];
      }`);
    const tab = await openTab();
    const cors = { "Access-Control-Allow-Origin": "*" };
    server.tamper = ({ headers }) => Object.assign(headers, cors);
    expect(await tab("seek(70000, 70100)")).toMatch("hidden by CORS");

    const [, name, value] = /`(Access-Control-Expose-Headers): (.*?)`/.exec(PAGE);
    cors[name] = value;
    server.requests = 0;
    expect(await tab("seek(70000, 70100)")).toEqual([...plain.subarray(70000, 70100)]);
    expect(server.requests).toBe(4);
  });
});
