/* Dumbo, which NIST and SUPERCOP know as elephant160v2. */
#define CRYPTO_KEYBYTES 16
#define CRYPTO_NSECBYTES 0
#define CRYPTO_NPUBBYTES 12
#define CRYPTO_ABYTES 8
#define CRYPTO_NOOVERLAP 1

#define LWC_NIST_RUN lwc_dumbo_run_nist
