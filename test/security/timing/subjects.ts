/** Every algorithm on every back end, behind one interface that the experiments can time. */
import * as lwc from "elephant-lwc";
import * as js from "elephant-lwc/js";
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
  return [
    ...algorithms.flatMap((each) => each.backends.map((backend) => subjectOf(each, backend))),
    ...entry.xoodyakHash.backends.flatMap((backend) => spongesOf(entry, backend)),
  ];
}
