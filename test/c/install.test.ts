/** The ways in which a C or C++ project takes the library. */
import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { answers, compilerOf, HOST } from "../../native/tools/targets.js";
import { modelEncrypt } from "../model/aead.js";
import { run } from "../support/native.js";
import { shell } from "../support/shell.js";
import { answerFile, hex, PUBLISHED_DIGEST, publishedCases, sha256 } from "../support/vectors.js";

const folder = mkdtempSync(join(tmpdir(), "lwc-install-"));
afterAll(() => rmSync(folder, { recursive: true }));

const root = resolve(".");
const board = `-D_GNU_SOURCE -I"${root}/native/harness/board" "${root}/native/harness/board/hosted.c"`;

describe("an installed tree that has been moved", () => {
  const prefix = join(folder, "moved");
  shell(`cmake --install native/build/host --prefix "${folder}/first"`, root);
  renameSync(join(folder, "first"), prefix);
  const libraries = join(
    prefix,
    readdirSync(prefix).find((name) => name.startsWith("lib")),
  );

  const [key, nonce, ad, message] = [16, 12, 0, 10_000].map((length) => new Uint8Array(length));
  const tag = modelEncrypt("delirium", { key, nonce, ad, message }).subarray(10_000, 10_004);
  const printed = `${hex(tag)}\n`.repeat(8);

  test("find_package gives C++ the static and the shared library", () => {
    shell(`cmake -S "${root}/test/c/consumer" -B build -DCMAKE_PREFIX_PATH="${prefix}"`, folder);
    shell("cmake --build build", folder);
    expect(shell("build/with_lwc", folder)).toBe(printed);
    expect(shell("build/with_lwc_shared", folder)).toBe(printed);
  });

  test("pkg-config gives the flags", () => {
    const flags = `$(PKG_CONFIG_PATH="${libraries}/pkgconfig" pkg-config --cflags --libs lwc)`;
    shell(
      `c++ "${root}/test/c/consumer/main.cpp" ${flags} -pthread -Wl,-rpath,"${libraries}"`,
      folder,
    );
    expect(shell("./a.out", folder)).toBe(printed);
  });

  test.skipIf(process.platform !== "linux")(
    "the shared library exports just what the headers declare",
    () => {
      const headers = readdirSync("native/include/lwc").map((name) =>
        readFileSync(`native/include/lwc/${name}`, "utf8"),
      );
      const code = headers.join("").replace(/\/\*.*?\*\/|typedef [^;{]*;/gs, "");
      const constants = [...code.matchAll(/extern const \w+ ([^;]*);/g)].flatMap(([, names]) =>
        names.split(/,\s*/),
      );
      const exported = shell(`nm -DP --defined-only "${libraries}/liblwc.so"`, folder).match(
        /^\S+/gm,
      );
      expect(exported.sort()).toEqual([...code.match(/lwc_\w+(?=\()/g), ...constants].sort());
    },
  );

  test("a NIST harness links the installed interface", () => {
    const archives = ["liblwc-nist-jumbo.a", "liblwc.a"]
      .map((name) => `"${libraries}/${name}"`)
      .join(" ");
    shell(
      `${compilerOf(HOST)} -I"${prefix}/include/lwc/nist/jumbo" "${root}/test/c/answers.c" ${board} ${archives}`,
      folder,
    );
    expect(sha256(shell("./a.out", folder))).toBe(PUBLISHED_DIGEST.jumbo);
  });
});

// Ascon's file has inputs of its own, which this harness does not make.
test.each(Object.keys(PUBLISHED_DIGEST).filter((name) => name !== "ascon-aead128"))(
  "the NIST interface writes %s's published file",
  (name) => {
    expect(sha256(run(HOST, `test/answers-${name}`).stdout)).toBe(PUBLISHED_DIGEST[name]);
  },
);

// With Clang where there is one, since the presets use GCC.
test("an exported folder builds with no flags of its own, and is never overwritten", () => {
  const exportTo = () => shell(`npm run --silent export:nist -- "${folder}/flat"`, root);
  exportTo();
  const compiler = ["clang-19", "clang"].find(answers) ?? compilerOf(HOST);
  const harness = `-I"${root}/native/nist" "${root}/test/c/answers.c" ${board}`;
  const flat = join(folder, "flat/dumbo/lwc");
  shell(`${compiler} -std=c99 -Wall -Wextra -Wshadow -Werror -I. *.c ${harness}`, flat);
  expect(sha256(shell("./a.out", flat))).toBe(PUBLISHED_DIGEST.dumbo);
  expect(exportTo).toThrow(/exists/);
});

test("Ascon's NIST interface agrees with the model", () => {
  const outputs = publishedCases("xoodyak").map((inputs) => modelEncrypt("ascon-aead128", inputs));
  expect(String(run(HOST, "test/answers-ascon-aead128").stdout)).toBe(
    answerFile("xoodyak", outputs),
  );
});

test("no two sources share a name, for builds that keep all objects in one folder", () => {
  const paths = ["src", "arch"].flatMap((top) => readdirSync(`native/${top}`, { recursive: true }));
  const names = paths.filter((path) => path.endsWith(".c")).map((path) => basename(path));
  expect(names.filter((name, i) => names.indexOf(name) !== i)).toEqual([]);
});
