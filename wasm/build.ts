/** Builds the committed modules. With --check it only compares, and fails on a difference. */
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";

interface Family {
  readonly name: string;
  /** Blocks in the widest batch of the SIMD and of the scalar build. */
  readonly width: Readonly<Record<Variant, number>>;
  /** The stack is wiped after every call, so it is no larger than it must be. */
  readonly stackBytes: number;
}
type Variant = "simd" | "scalar";

const FAMILIES: readonly Family[] = [
  { name: "keccak", width: { simd: 16, scalar: 8 }, stackBytes: 5 * 1024 },
  { name: "spongent", width: { simd: 128, scalar: 64 }, stackBytes: 24 * 1024 },
];
const MEMORY_BYTES = 4 * 65536;

const COMPILER_FLAGS = [
  ...["-std=c11", "-O3", "-ffreestanding", "-fvisibility=hidden", "-mbulk-memory"],
  // Features that would only shut out older engines.
  ...["-mno-reference-types", "-mno-multivalue", "-mno-nontrapping-fptoint"],
  // The vectorisers pick shuffles that engines run slowly.
  ...["-fno-vectorize", "-fno-slp-vectorize"],
  ...["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wvla", "-Werror"],
  ...["-DLWC_CALLER_WIPES_STACK", "-DLWC_TRACE_KERNELS"],
  ...["include", "src", "arch"].map((folder) => `-Inative/${folder}`),
];

const root = fileURLToPath(new URL("..", import.meta.url));
const { values: flags } = parseArgs({
  options: { check: { type: "boolean" }, "keep-names": { type: "boolean" } },
});

async function run(command: string, args: readonly string[]): Promise<string> {
  const PATH = [join(root, ".toolchain/bin"), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH };
  const { stdout, stderr } = await promisify(execFile)(command, args, { cwd: root, env });
  return stdout + stderr;
}

/** Returns the linker that belongs to the pinned compiler. */
async function checkToolchain(): Promise<string> {
  const pins = await readFile(join(root, "wasm/environment.yml"), "utf8");
  const banner = await run("emcc", ["-v"]).catch(() => "");
  for (const [, tool, version] of pins.matchAll(/- (\w+)=(\S+)/g)) {
    if (!banner.includes(` ${version}`)) {
      throw new Error(`The build needs ${tool} ${version}. \`npm run setup\` installs it.`);
    }
  }
  const compiler = await run("em-config", ["LLVM_ROOT"]);
  return join(compiler.trim(), "wasm-ld");
}

async function sourcesIn(folder: string): Promise<string[]> {
  const names = await readdir(join(root, folder), { recursive: true });
  return names
    .filter((name) => name.endsWith(".c"))
    .sort()
    .map((name) => `${folder}/${name}`);
}

async function build(family: Family, variant: Variant, linker: string): Promise<Buffer> {
  const others = FAMILIES.filter((other) => other !== family).map(({ name }) => name);
  const folders = await Promise.all(["wasm", "native/src", "native/arch"].map(sourcesIn));
  const sources = folders.flat().filter((path) => !others.some((name) => path.includes(name)));
  const compilerFlags = [
    ...COMPILER_FLAGS,
    `-DLWC_MAX_WIDTH=${family.width[variant]}`,
    ...(variant === "simd" ? ["-msimd128"] : []),
  ];

  const scratch = await mkdtemp(join(tmpdir(), "lwc-wasm-"));
  try {
    const objects: string[] = [];
    for (const source of sources) {
      const object = join(scratch, `${objects.length}.o`);
      await run("emcc", [...compilerFlags, "-c", source, "-o", object]);
      objects.push(object);
    }
    // The core needs no C library, so Emscripten's linker is called directly.
    const module = join(scratch, "module.wasm");
    await run(linker, [
      ...["--no-entry", "--stack-first", "-z", `stack-size=${family.stackBytes}`],
      ...[`--initial-memory=${MEMORY_BYTES}`, "--no-growable-memory"],
      ...(flags["keep-names"] ? [] : ["--strip-all", "--compress-relocations"]),
      ...[...objects, "-o", module],
    ]);
    return await readFile(module);
  } finally {
    await rm(scratch, { recursive: true });
  }
}

async function update(family: Family, variant: Variant, linker: string): Promise<void> {
  const name = `wasm/${family.name}-${variant}.wasm`;
  const path = join(root, name);
  const bytes = await build(family, variant, linker);
  if (!flags.check) {
    await writeFile(path, bytes);
    console.log(`${name}: ${bytes.length} bytes`);
  } else if (existsSync(path) && bytes.equals(await readFile(path))) {
    console.log(`${name}: identical`);
  } else {
    console.error(`${name} is not what the sources build. Run \`npm run build:wasm\`.`);
    process.exitCode = 1;
  }
}

const linker = await checkToolchain();
for (const family of FAMILIES) {
  await Promise.all([update(family, "simd", linker), update(family, "scalar", linker)]);
}
