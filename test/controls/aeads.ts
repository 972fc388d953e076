/** Deliberately faulty forms of a real algorithm, each of which some check must catch. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { allocate } from "../../dist/base/bytes.js";

/** `aead`, but its keys have the methods that `faults(key)` gives in place of their own. */
function withFaults(aead, faults) {
  async function importKey(raw, options) {
    const key = await aead.importKey(raw, options);
    const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(key));
    const bound = methods.map((name) => [name, key[name].bind(key)]);
    return { ...Object.fromEntries(bound), ...faults(key) };
  }
  return { ...aead, importKey };
}

export const readsInputLate = (aead) =>
  withFaults(aead, (key) => ({
    encrypt: (...args) => nextTurn().then(() => key.encrypt(...args)),
  }));

export const survivesDestruction = (aead) => withFaults(aead, () => ({ destroy() {} }));

export const ignoresAborts = (aead) =>
  withFaults(aead, (key) => ({
    encrypt: (nonce, data, options) => key.encrypt(nonce, data, { ...options, signal: undefined }),
  }));

/** It accepts either value of one bit, as a comparison that stops short would. */
export const overlooksLastBit = (aead) =>
  withFaults(aead, (key) => ({
    decryptSync(nonce, data, options) {
      try {
        return key.decryptSync(nonce, data, options);
      } catch {
        const other = data.map((byte, i) => (i === data.length - 1 ? byte ^ 0x80 : byte));
        return key.decryptSync(nonce, other, options);
      }
    },
  }));

/** It checks the tag, and then reads the text again to decrypt it. For Elephant only. */
export const readsTwice = (aead) =>
  withFaults(aead, (key) => ({
    decryptSync(nonce, data, options) {
      const { length } = key.decryptSync(nonce, data, options);
      return key.encryptSync(nonce, data.subarray(0, length)).subarray(0, length);
    },
  }));

/** It prepares `out` before it has read its inputs. */
export const clearsOutFirst = (aead) =>
  withFaults(aead, (key) => ({
    encryptSync(nonce, data, options) {
      options?.out?.fill(0, 0, 1);
      return key.encryptSync(nonce, data, options);
    },
  }));

/** In a batch, every item gets the associated data of the first. */
export const sharesAssociatedData = (aead) => ({
  ...aead,
  decryptMany: (items) =>
    aead.decryptMany(items.map((item) => ({ ...item, associatedData: items[0].associatedData }))),
});

/** It leaves a copy of the message behind when it fails. */
export const strandsCopy = (aead) =>
  withFaults(aead, (key) => ({
    encryptSync(nonce, data) {
      const copy = allocate(data.length);
      copy.set(data);
      return key.encryptSync(nonce, copy);
    },
  }));

export const allocatesUnguarded = (aead) =>
  withFaults(aead, (key) => ({ encryptSync: (...args) => key.encryptSync(...args).slice() }));
