/** A real algorithm with WebAssembly beside it whose running time depends on each secret. */
import type { Subject } from "../security/timing/subjects.js";

/**
 * (module (func (export "spin") (param i32)
 *   (loop (br_if 0 (i32.gt_s (local.tee 0 (i32.sub (local.get 0) (i32.const 1))) (i32.const 0))))))
 */
const SPINNER =
  "0061736d01000000 01050160017f00 03020100 07080104 7370696e 0000 0a130111 00 0340 2000 4101 6b 2200 4100 4a 0d00 0b0b";

const module = new WebAssembly.Module(Buffer.from(SPINNER.replaceAll(" ", ""), "hex"));
const spin = new WebAssembly.Instance(module).exports.spin as (turns: number) => void;

/** It loops on a byte of the key and of the message, and compares tags with an early exit. */
export function leaky(subject: Subject): Subject {
  return {
    ...subject,
    name: "leaky control",
    async importKey(raw) {
      const { run, accepts } = await subject.importKey(raw);
      const keyByte = raw[0] ?? 0;
      spin(8 * keyByte);
      let genuine: Uint8Array = new Uint8Array();
      return {
        run(message) {
          spin(keyByte + (message[0] ?? 0));
          genuine = run(message);
          return genuine;
        },
        accepts(output, message) {
          let at = output.length - subject.tagLength;
          for (; at < output.length && output[at] === genuine[at]; at++) spin(8);
          return accepts?.(output, message) ?? false;
        },
      };
    },
  };
}
