/* Results and wiping, common to every algorithm. */
#ifndef LWC_COMMON_H
#define LWC_COMMON_H

#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define LWC_MUST_USE __attribute__((warn_unused_result))
#define LWC_BEGIN_EXPORTS _Pragma("GCC visibility push(default)")
#define LWC_END_EXPORTS _Pragma("GCC visibility pop")
#else
#define LWC_MUST_USE
#define LWC_BEGIN_EXPORTS
#define LWC_END_EXPORTS
#endif

/* What stands between these has C linkage, and is all that the shared library exports. */
#ifdef __cplusplus
#define LWC_BEGIN_API                                                                              \
    extern "C" {                                                                                   \
    LWC_BEGIN_EXPORTS
#define LWC_END_API                                                                                \
    LWC_END_EXPORTS                                                                                \
    }
#else
#define LWC_BEGIN_API LWC_BEGIN_EXPORTS
#define LWC_END_API LWC_END_EXPORTS
#endif

LWC_BEGIN_API

/* Later releases may add failures: compare with LWC_OK. */
typedef enum {
    LWC_OK = 0,
    /* The tag is wrong or missing. */
    LWC_ERR_AUTH = 1,
    /* The nonce begins with "lwc-strm", which is set aside for deriving stream keys. The Cyclist
     * object and the NIST interface do not check for it.
     */
    LWC_ERR_RESERVED_NONCE = 2,
    /* The key or the incremental state is wiped, finished or another algorithm's. */
    LWC_ERR_STATE = 3,
    /* The next five belong to <lwc/stream.h> and <lwc/keyring.h>, which explain them. */
    LWC_ERR_FORMAT = 4,
    LWC_ERR_WRONG_KEY = 5,
    LWC_ERR_TRUNCATED = 6,
    LWC_ERR_TOO_LARGE = 7,
    LWC_ERR_SINK = 8,
    /* This build or this processor has no such back end. */
    LWC_ERR_UNAVAILABLE = 9,
    /* A length is not one that the function takes. */
    LWC_ERR_ARGUMENT = 10,
    /* The source of randomness of <lwc/masked.h> failed. */
    LWC_ERR_RANDOM = 11,
    /* The keyring of <lwc/keyring.h> has no key with that id. */
    LWC_ERR_UNKNOWN_KEY = 12
} lwc_status;

/* One of many messages. The members are the arguments and the result of the
 * algorithm's function for one message.
 */
typedef struct {
    uint8_t *out;
    const uint8_t *in;
    size_t in_len;
    const uint8_t *ad;
    size_t ad_len;
    const uint8_t *nonce;
    /* An expanded key of the algorithm that is called. */
    const void *key;
    lwc_status status;
} lwc_message;

/* Zero `len` bytes in a way that the compiler does not remove. */
void lwc_wipe(void *bytes, size_t len);

LWC_END_API

#endif
