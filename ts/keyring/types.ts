import type {
  DecryptStreamOptions,
  EncryptStreamOptions,
  RangeOptions,
  StreamFile,
  StreamSource,
} from "../streams/types.js";
import type { Aead, Backend, Bytes, Disposal, ImportOptions, Options, Out } from "../types.js";

export interface EnvelopeSyncOptions {
  /** Authenticated, but neither encrypted nor stored. A string stands for its UTF-8. */
  associatedData?: string | Bytes | undefined;
}

type WithText<Base> = Omit<Base, "associatedData"> & EnvelopeSyncOptions;

export type EnvelopeOptions = WithText<Options>;

/** What an envelope says of itself. Nothing of it is verified. */
export interface EnvelopeHeader {
  /** The `name` of the algorithm that opens it. */
  readonly algorithm: string;
  readonly body: "message" | "stream";
  /** If a keyring opens it. */
  readonly keyId?: number;
  /** If a passphrase opens it. scrypt then takes 2^cost KiB. */
  readonly cost?: number;
}

export interface AlgorithmOptions extends ImportOptions {
  /** The first seals, and any of them opens. The default is `[delirium]`. */
  algorithms?: readonly Aead[] | undefined;
}

/**
 * What seals and opens envelopes. Inputs are captured at the call, and the methods work apart from
 * their object. The async ones reject and never throw.
 */
export interface EnvelopeKey extends Disposal {
  /** The one that seals. */
  readonly algorithm: string;
  readonly backend: Backend;

  /** The envelope is 64 bytes of header, and the ciphertext with its tag. */
  seal(plaintext: Bytes, options?: EnvelopeOptions): Promise<Out>;
  open(envelope: Bytes, options?: EnvelopeOptions): Promise<Out>;
  /** The envelope of the text's UTF-8, as base64url. */
  sealText(text: string, options?: EnvelopeOptions): Promise<string>;
  openText(envelope: string, options?: EnvelopeOptions): Promise<string>;

  /** These three are those of `elephant-lwc/stream`, with the envelope's header in front. */
  encryptStream(options?: WithText<EncryptStreamOptions>): TransformStream<Bytes, Out>;
  decryptStream(options?: WithText<DecryptStreamOptions>): TransformStream<Bytes, Out>;
  openStream(source: StreamSource, options?: WithText<RangeOptions>): Promise<StreamFile>;

  /** Wipes the secrets. Calls, streams and files under way go on; later calls fail. */
  destroy(): void;
}

export interface KeyringOptions extends AlgorithmOptions {
  /** Up to 4,096 secrets of 16 to 64 bytes, by ids from 1 to 2^32 - 1. They are copied. */
  keys: Readonly<Record<number, Bytes>>;
  /** The id of the key that seals. */
  primary: number;
}

/** It seals under its primary key, and opens under any that it holds. */
export interface Keyring extends EnvelopeKey {
  readonly primary: number;

  sealSync(plaintext: Bytes, options?: EnvelopeSyncOptions): Out;
  openSync(envelope: Bytes, options?: EnvelopeSyncOptions): Out;
  sealTextSync(text: string, options?: EnvelopeSyncOptions): string;
  openTextSync(envelope: string, options?: EnvelopeSyncOptions): string;

  /** A keyring with the same ids, and secrets of its own for `context`. It outlives this one. */
  derive(context: string | Bytes): Keyring;
}

export interface DeriveOptions {
  /** From 16 bytes, the default, to 64. Each length gives an unrelated key. */
  length?: number | undefined;
  /** `"scalar"`, or `"js"`, which never tries WebAssembly. The default is the first that loads. */
  backend?: Backend | undefined;
}

export interface PassphraseOptions extends AlgorithmOptions {
  /** For sealing: from 10 to 20, and 17 by default. scrypt takes 2^cost KiB. */
  cost?: number | undefined;
  /** A higher cost is refused before anything is allocated. The default is 18, or a higher `cost`. */
  maxCost?: number | undefined;
}

/** Each envelope costs one scrypt, whether it is sealed or opened. */
export type PassphraseKey = EnvelopeKey;

export type DeriveKey<Result> = (
  secret: Bytes,
  context: string | Bytes,
  options?: DeriveOptions,
) => Result;

export type CreateKeyring = (options: KeyringOptions) => Promise<Keyring>;

export type CreatePassphraseKey = (
  passphrase: string,
  options?: PassphraseOptions,
) => Promise<PassphraseKey>;
