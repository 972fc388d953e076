/** Names that the suite writes into results, and that the page looks for in them. */
export const YARDSTICK = "libsodium ChaCha20-Poly1305";
export const NOBLE = "noble ChaCha20-Poly1305";
export const NOBLE_SIV = "noble AES-128-GCM-SIV";
export const WEB_CRYPTO = "WebCrypto AES-128-GCM";
export const SODIUM_NATIVE = "sodium-native ChaCha20-Poly1305";
export const NODE_CRYPTO = "node:crypto AES-128-GCM";
export const PEERS: readonly string[] = [YARDSTICK, NOBLE, WEB_CRYPTO];
/** Only results from Node have these, and only for packets. */
export const NATIVE_PEERS: readonly string[] = [SODIUM_NATIVE, NODE_CRYPTO];

/** The size at which every back end is measured. */
export const LADDER_BYTES = 65536;
