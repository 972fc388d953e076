/** Input. Node's Buffers, and arrays from other realms, count too. */
export type Bytes = Uint8Array | ArrayBuffer;

/** A result. It owns its buffer, unless the call was given `out`. */
export type Out = Uint8Array<ArrayBuffer>;

/** A way to run an algorithm. All give the same bytes. Later releases may add more. */
export type Backend = "native" | "simd128" | "simd128-4x4" | "scalar" | "js" | (string & {});

export interface ImportOptions {
  /** One of the algorithm's `backends`. The default is the fastest. */
  backend?: Backend | undefined;
}

export interface Options {
  /** Authenticated, but neither encrypted nor stored in the result. */
  associatedData?: Bytes | undefined;
  /** Stops the work. The call rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called every few milliseconds and at the end. Counts message and associated data. */
  onProgress?: ((doneBytes: number, totalBytes: number) => void) | undefined;
  /** Spreads a long Elephant message over the pool's workers. The result is the same. */
  pool?: Pool | undefined;
}

export interface SyncOptions {
  /** Authenticated, but neither encrypted nor stored in the result. */
  associatedData?: Bytes | undefined;
  /** Receives the result, which is then a view of its start. It may overlap any input. */
  out?: Uint8Array | undefined;
}

/** One message of `sealMany` or `openMany`. */
export interface SealItem {
  key: AeadKey;
  data: Bytes;
  associatedData?: Bytes | undefined;
}

/** One message of `encryptMany` or `decryptMany`. */
export interface Item extends SealItem {
  nonce: Bytes;
}

export interface ManyOptions {
  /** Stops the work. The call rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Spreads a large batch over the pool's workers, but for items of over 96 KiB that are not Elephant's. */
  pool?: Pool | undefined;
  /** Receives the results end to end, which are then views of it. It may overlap any input. */
  out?: Uint8Array | undefined;
}

/** Worker threads, from `createPool` in `elephant-lwc/pool`. */
export interface Pool {
  readonly size: number;
  /** Ends the workers. Calls that still need them reject with `POOL_CLOSED`. */
  close(): Promise<void>;
}

/** An algorithm for authenticated encryption with associated data. Lengths are in bytes. */
export interface Aead {
  readonly name: string;
  readonly keyLength: number;
  readonly nonceLength: number;
  /** What an empty message grows to. COLM127 adds as much for every 2,032 bytes. */
  readonly tagLength: number;
  /** The back ends that this runtime can run, fastest first. */
  readonly backends: readonly Backend[];

  /** The length of `encrypt`'s result. */
  ciphertextLength(plaintextLength: number): number;
  /** The length of `seal`'s result. */
  sealedLength(plaintextLength: number): number;
  /** The length of `decrypt`'s result; 0 for a length that no ciphertext has. */
  plaintextLength(ciphertextLength: number): number;

  /** A new random key. Store these bytes: a key object never gives them back. */
  generateKey(): Out;
  /** Expands a key, loading the WebAssembly module on first use. */
  importKey(raw: Bytes, options?: ImportOptions): Promise<AeadKey>;
  /** The same without a promise. Where the runtime cannot load at once, await one `importKey` first. */
  importKeySync(raw: Bytes, options?: ImportOptions): AeadKey;

  /** `encrypt` for each item. Items share kernel calls, whatever their keys and lengths. */
  encryptMany(items: readonly Item[], options?: ManyOptions): Promise<Out[]>;
  /** `decrypt` for each item. One that is forged or cut, or has a misshapen nonce, gives null. */
  decryptMany(items: readonly Item[], options?: ManyOptions): Promise<(Out | null)[]>;
  /** `seal` for each item. */
  sealMany(items: readonly SealItem[], options?: ManyOptions): Promise<Out[]>;
  /** `open` for each item. One that is forged or cut gives null. */
  openMany(items: readonly SealItem[], options?: ManyOptions): Promise<(Out | null)[]>;
}

/** The options of NIST SP 800-232. A ciphertext does not record them, so both sides must agree. */
export interface AsconOptions {
  /** From 4 to 16, the default. Use one length for each key, and limit its failed decryptions. */
  tagLength?: number | undefined;
  /** The key then has 32 bytes, of which the last 16 are added to every nonce. */
  maskNonce?: boolean | undefined;
}

/** Equal options give the same object. It has no streams or envelopes. */
export type CreateAsconAead128 = (options?: AsconOptions) => Aead;

/** `[Symbol.dispose]()`, for programs whose TypeScript library knows that symbol. */
export type Disposal = typeof Symbol extends { readonly dispose: infer Name extends symbol }
  ? Record<Name, () => void>
  : object;

/**
 * A key, ready for use. Inputs are captured at the call, so their buffers may be reused
 * at once. The async methods reject and never throw.
 */
export interface AeadKey extends Disposal {
  readonly algorithm: string;
  readonly backend: Backend;

  /** Encrypts under a random nonce. The result is 12 or more random bytes, and the ciphertext. */
  seal(plaintext: Bytes, options?: Options): Promise<Out>;
  /** Verifies and decrypts what `seal` made. */
  open(sealed: Bytes, options?: Options): Promise<Out>;
  /** The result is the ciphertext with its tag. A nonce must never be used twice with one key. */
  encrypt(nonce: Bytes, plaintext: Bytes, options?: Options): Promise<Out>;
  /** Verifies and decrypts what `encrypt` made. */
  decrypt(nonce: Bytes, ciphertext: Bytes, options?: Options): Promise<Out>;

  sealSync(plaintext: Bytes, options?: SyncOptions): Out;
  openSync(sealed: Bytes, options?: SyncOptions): Out;
  encryptSync(nonce: Bytes, plaintext: Bytes, options?: SyncOptions): Out;
  decryptSync(nonce: Bytes, ciphertext: Bytes, options?: SyncOptions): Out;

  /** Wipes the key. Calls already under way finish; later ones fail. */
  destroy(): void;
}
