/* Delirium, which NIST and SUPERCOP know as elephant200v2. */
#define CRYPTO_KEYBYTES 16
#define CRYPTO_NSECBYTES 0
#define CRYPTO_NPUBBYTES 12
#define CRYPTO_ABYTES 16
#define CRYPTO_NOOVERLAP 1

#define LWC_NIST_RUN lwc_delirium_run_nist
