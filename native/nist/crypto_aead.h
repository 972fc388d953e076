/* The interface of NIST's lightweight cryptography process and of SUPERCOP. A harness may
 * supply its own copy of this header.
 *
 * Both functions return 0 on success, and otherwise -1 with nothing written but a length of 0.
 * They expand the key at each call, ignore `nsec`, and accept any nonce: do not give them a
 * key that also writes streams, for which <lwc/stream.h> reserves those that begin "lwc-strm".
 */
#ifndef CRYPTO_AEAD_H
#define CRYPTO_AEAD_H

#ifdef __cplusplus
extern "C" {
#endif

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k);

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub,
                        const unsigned char *k);

#ifdef __cplusplus
}
#endif

#endif
