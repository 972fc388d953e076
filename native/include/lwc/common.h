/* Results and wiping, common to every algorithm. */
#ifndef LWC_COMMON_H
#define LWC_COMMON_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define LWC_MUST_USE __attribute__((warn_unused_result))
#else
#define LWC_MUST_USE
#endif

/* Later releases may add failures: compare with LWC_OK. */
typedef enum {
    LWC_OK = 0,
    /* The tag is wrong or missing. */
    LWC_ERR_AUTH = 1,
    /* The nonce begins with "lwc-strm", which is set aside for deriving stream keys. */
    LWC_ERR_RESERVED_NONCE = 2,
    /* The key or the incremental state is wiped, finished or another algorithm's. */
    LWC_ERR_STATE = 3,
    /* The rest belong to <lwc/stream.h>, which explains them. */
    LWC_ERR_FORMAT = 4,
    LWC_ERR_WRONG_KEY = 5,
    LWC_ERR_TRUNCATED = 6,
    LWC_ERR_TOO_LARGE = 7,
    LWC_ERR_SINK = 8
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

#ifdef __cplusplus
}
#endif

#endif
