import { expect, test } from "vitest";
import { runScript, runScriptAsItIs } from "../support/library.js";

const EMPTY_OUTPUT = "48bf257607d09ebe1c0e108b91058877";

/** Imports a key twice by default and once on SIMD, after `prelude` has shaped the runtime. */
function tryImports(prelude: string, nodeFlags: string[] = []) {
  const source = `
    ${prelude}
    const { delirium } = await import("elephant-lwc");
    const counting = (length) => Uint8Array.from({ length }, (_, i) => i);
    const attempt = (options) => delirium.importKey(counting(16), options).then(
      (key) => [key.backend, Buffer.from(key.encryptSync(counting(12), counting(0))).toString("hex")],
      (error) => [error.code, error.message],
    );
    const [first, second, forced] = [await attempt(), await attempt(), await attempt({ backend: "simd128" })];
    console.log(JSON.stringify({ backends: delirium.backends, first, second, forced }));
  `;
  return runScriptAsItIs(source, nodeFlags);
}

test("without SIMD the scalar build takes over, unless SIMD was forced", () => {
  // Without SSE4.1, V8 really has no SIMD. Elsewhere only the detection can be fooled.
  const report =
    process.arch === "x64"
      ? tryImports("", ["--no-enable-sse4-1"])
      : tryImports("WebAssembly.validate = () => false;");
  expect(report.backends).toEqual(["scalar"]);
  expect(report.first).toEqual(["scalar", EMPTY_OUTPUT]);
  expect(report.forced[0]).toBe("BACKEND_UNAVAILABLE");
});

test("a module that fails to load is passed over, and tried again later", () => {
  const report = tryImports(`
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async () => {
      WebAssembly.instantiate = instantiate;
      throw new RangeError("out of memory");
    };
  `);
  expect([report.first, report.second]).toEqual([
    ["scalar", EMPTY_OUTPUT],
    ["simd128", EMPTY_OUTPUT],
  ]);
});

test("where a policy forbids WebAssembly, the error says how to allow it", () => {
  const report = tryImports('WebAssembly.instantiate = async () => { throw new Error("CSP"); };');
  expect(report.first).toEqual([
    "BACKEND_UNAVAILABLE",
    expect.stringMatching(/CSP.*wasm-unsafe-eval.*elephant-lwc\/js/),
  ]);
});

test("without WebAssembly the import works and importKey says what is missing", () => {
  const report = tryImports("delete globalThis.WebAssembly;");
  expect(report.backends).toEqual([]);
  expect(report.first).toEqual([
    "BACKEND_UNAVAILABLE",
    expect.stringMatching(/no WebAssembly.*elephant-lwc\/js/),
  ]);
});

test("importing compiles nothing, and many keys share one instance", () => {
  const counts = runScriptAsItIs(`
    const { instantiate } = WebAssembly;
    let count = 0;
    WebAssembly.instantiate = (bytes) => (count++, instantiate(bytes));
    const { dumbo, jumbo } = await import("elephant-lwc");
    const afterImport = count;
    await Promise.all([dumbo, jumbo, dumbo].map((aead) => aead.importKey(aead.generateKey())));
    console.log(JSON.stringify([afterImport, count]));
  `);
  expect(counts).toEqual([0, 1]);
});

test("calls that overflow the JavaScript stack do no lasting harm", () => {
  const report = runScript(`
    import { dumbo } from "elephant-lwc";
    const key = await dumbo.importKey(new Uint8Array(16));
    const encrypt = () => key.encryptSync(new Uint8Array(12), new Uint8Array(3000)).join();
    const before = encrypt();
    let overflows = 0;
    (function descend() {
      try { descend(); } catch { overflows++; encrypt(); }
    })();
    console.log(JSON.stringify({ overflows, isSame: encrypt() === before }));
  `);
  expect(report.overflows).toBeGreaterThan(1);
  expect(report.isSame).toBe(true);
});
