/** Every algorithm on every back end, behind one interface that the experiments can time. */
import * as lwc from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { createKeyTable, type Packets } from "elephant-lwc/packed";
import * as research from "elephant-lwc/research";
import * as researchJs from "elephant-lwc/research/js";

export interface Keyed {
  readonly run: (message: Uint8Array) => Uint8Array;
  /** Checks the tag in what `run` gave. */
  readonly accepts?: (output: Uint8Array, message: Uint8Array) => boolean;
}

export interface Subject {
  readonly name: string;
  readonly keyLength: number;
  readonly tagLength: number;
  readonly tagComesFirst?: boolean;
  readonly importKey: (raw: Uint8Array) => Promise<Keyed>;
}

type Exported = lwc.Aead | lwc.Mac | research.BlockCipher;

function keyedAead(key: lwc.AeadKey, nonce: Uint8Array): Keyed {
  return {
    run: (message) => key.encryptSync(nonce, message),
    accepts(output) {
      try {
        key.decryptSync(nonce, output);
        return true;
      } catch (error) {
        if (error instanceof lwc.LwcError && error.code === "AUTHENTICATION_FAILED") return false;
        throw error;
      }
    },
  };
}

function subjectOf(algorithm: Exported, backend: lwc.Backend): Subject {
  const nonce = new Uint8Array("nonceLength" in algorithm ? algorithm.nonceLength : 0);
  return {
    name: `${algorithm.name} ${backend}`,
    keyLength: algorithm.keyLength,
    tagLength: "tagLength" in algorithm ? algorithm.tagLength : 0,
    tagComesFirst: algorithm.name.startsWith("sundae"),
    async importKey(raw) {
      const key = await algorithm.importKey(raw, { backend });
      if ("encryptSync" in key) return keyedAead(key, nonce);
      if ("encryptBlocks" in key) return { run: (message) => key.encryptBlocks(message) };
      return {
        run: (message) => key.signSync(message),
        accepts: (tag, message) => key.verifySync(tag, message),
      };
    },
  };
}

/** As many as the widest kernel has lanes. */
const PACKETS = 128;

/** Every packet of a call has the same key and message, so that a leak adds up. */
function packedSubjectOf(aead: lwc.Aead, backend: lwc.Backend): Subject {
  const nonces = new Uint8Array(PACKETS * aead.nonceLength);
  const packetsOf = (item: Uint8Array): Packets => {
    const data = new Uint8Array(PACKETS * item.length);
    for (let i = 0; i < PACKETS; i++) data.set(item, i * item.length);
    const offsets = new Uint32Array(PACKETS + 1).map((_, i) => i * item.length);
    return { data, offsets, keyIndex: new Uint32Array(PACKETS) };
  };
  return {
    ...subjectOf(aead, backend),
    name: `${aead.name} packed ${backend}`,
    async importKey(raw) {
      const table = await createKeyTable(aead, { capacity: 1, backend });
      table.set(0, raw);
      return {
        run: (message) =>
          table
            .encryptSync(nonces, packetsOf(message))
            .data.slice(0, aead.ciphertextLength(message.length)),
        accepts: (output) => table.decryptSync(nonces, packetsOf(output)).ok[0] === 1,
      };
    },
  };
}

function spongesOf({ xoodyakHash, createCyclist }: typeof js, backend: lwc.Backend): Subject[] {
  const hash: Subject["importKey"] = async () => {
    const hasher = await xoodyakHash.create({ backend });
    return { run: (message) => hasher.update(message).digest() };
  };
  const cyclist: Subject["importKey"] = async (key) => {
    const object = await createCyclist({ key, backend });
    return { run: (message) => object.encrypt(message) };
  };
  return [
    { name: `xoodyak-hash ${backend}`, keyLength: 0, tagLength: 0, importKey: hash },
    { name: `cyclist ${backend}`, keyLength: 16, tagLength: 0, importKey: cyclist },
  ];
}

/** Found in the entries' exports, so that a new algorithm cannot be left out. */
export function allSubjects(onWebAssembly: boolean): Subject[] {
  const entry = onWebAssembly ? { ...lwc, ...research } : { ...js, ...researchJs };
  const algorithms = Object.values(entry).filter((value) => "importKey" in value) as Exported[];
  algorithms.push(entry.createAsconAead128({ tagLength: 8, maskNonce: true }));
  return [
    ...algorithms.flatMap((each) => each.backends.map((backend) => subjectOf(each, backend))),
    ...entry.xoodyakHash.backends.flatMap((backend) => spongesOf(entry, backend)),
    // These have kernels or a mode of their own for packets.
    ...(onWebAssembly ? [lwc.delirium, lwc.dumbo, lwc.xoodyak, lwc.asconAead128] : []).map((aead) =>
      packedSubjectOf(aead, "simd128"),
    ),
  ];
}
