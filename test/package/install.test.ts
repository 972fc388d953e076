/** The package as users install it, from a copy of the files that git would commit. */
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { shell } from "../support/shell.js";

const scratch = mkdtempSync(join(tmpdir(), "lwc-package-"));
const repository = join(scratch, "repository");
const [packetExample, example] = Array.from(
  readFileSync("README.md", "utf8").matchAll(/```js\n(.*?)```/gs),
  ([, code]) => code,
);

beforeAll(() => {
  mkdirSync(repository);
  shell("git init --quiet", repository);
  const listing = `git --git-dir="${join(repository, ".git")}" ls-files -z --others --exclude-standard`;
  for (const file of shell(listing, ".").split("\0").filter(Boolean)) {
    cpSync(file, join(repository, file));
  }
  shell("git add --all", repository);
  shell(
    "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet -m copy",
    repository,
  );
});

afterAll(() => rmSync(scratch, { recursive: true }));

test("`npm start` works on a fresh clone", () => {
  const output = shell("npm start", repository);
  expect(output).toMatch(/back end +simd128/);
  expect(output).toMatch(/AUTHENTICATION_FAILED/);
  expect(output).toMatch(/\d MB\/s/);
});

const SOURCES = {
  tarball() {
    if (!existsSync(join(repository, "node_modules"))) shell("npm ci --prefer-offline", repository);
    return join(repository, shell("npm pack --silent", repository).trim());
  },
  git: () => `git+${pathToFileURL(repository)}`,
};

const projectOf = (source: string) => join(scratch, source);

function install(source: string, name = source) {
  mkdirSync(projectOf(name));
  writeFileSync(join(projectOf(name), "package.json"), "{}");
  shell(
    `npm install --prefer-offline --no-audit --no-fund "${SOURCES[source]()}"`,
    projectOf(name),
  );
}

describe("installed from a tarball", () => {
  const project = projectOf("tarball");
  beforeAll(() => install("tarball"));

  test("a git URL gives the same files and links", () => {
    install("git");
    // npm's own record names the source.
    const diff = "diff --recursive --exclude=.package-lock.json";
    expect(shell(`${diff} {tarball,git}/node_modules`, scratch)).toBe("");
    expect(shell("npx --no-install elephant-lwc --version", projectOf("git"))).toMatch(/^\d+\./);
  });

  test("it brings no other package than @noble/hashes", () => {
    const installed = readdirSync(join(project, "node_modules")).filter(
      (name) => !name.startsWith("."),
    );
    expect(installed).toEqual(["@noble", "elephant-lwc"]);
    expect(readdirSync(join(project, "node_modules/@noble"))).toEqual(["hashes"]);
  });

  test("the README's example runs by import", () => {
    writeFileSync(join(project, "example.mjs"), example);
    expect(shell("node example.mjs", project)).toBe("hello\n");
  });

  test("the README's packet example runs", () => {
    writeFileSync(join(project, "packets.mjs"), packetExample);
    expect(shell("node packets.mjs", project)).toBe("1,0 on\n");
  });

  test("the README's example runs by require()", () => {
    const required = example.replace(/import (.*) from (".*");/, "const $1 = require($2);");
    writeFileSync(join(project, "example.cjs"), `(async () => {\n${required}})();`);
    expect(shell("node example.cjs", project)).toBe("hello\n");
  });

  test("npx runs the command line", () => {
    const command = "npx --no-install elephant-lwc";
    shell(`${command} keygen -o key`, project);
    expect(
      shell(`${command} encrypt -k key package.json | ${command} decrypt -k key`, project),
    ).toMatch(/elephant-lwc/);
  });

  test("a pool finds its workers' script", () => {
    const pooled = `${example}
      const pool = await (await import("elephant-lwc/pool")).createPool({ size: 2 });
      console.log((await key.open(await key.seal(new Uint8Array(1e6), { pool }))).length);`;
    writeFileSync(join(project, "pool.mjs"), pooled);
    expect(shell("node pool.mjs", project)).toBe("hello\n1000000\n");
  });

  test("the README's example passes strict type checks, without Node's types", () => {
    writeFileSync(join(project, "example.mts"), `${example}new Blob([sealed]);`);
    writeFileSync(join(project, "packets.mts"), packetExample);
    const flags =
      "--strict --noEmit --skipDefaultLibCheck --module nodenext --target es2022 --lib es2022,dom";
    expect(
      shell(
        `node "${resolve("node_modules/typescript/bin/tsc")}" ${flags} example.mts packets.mts`,
        project,
      ),
    ).toBe("");
  });
});

test("the add-on builds in a clone, stays out of git, and goes with the next tarball", () => {
  SOURCES.tarball();
  shell("npx elephant-lwc build-native", repository);
  expect(shell("git status --porcelain", repository)).toBe("");
  install("tarball", "with-addon");
  writeFileSync(
    join(projectOf("with-addon"), "example.mjs"),
    `${example.replace('"elephant-lwc"', '"elephant-lwc/native"')} console.log(key.backend);`,
  );
  expect(shell("node example.mjs", projectOf("with-addon"))).toBe("hello\nnative\n");
});
