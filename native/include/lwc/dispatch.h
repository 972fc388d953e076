/* Which instructions the library uses. It picks the fastest by itself, so most programs
 * need none of this. Both functions may run on any thread at any time.
 */
#ifndef LWC_DISPATCH_H
#define LWC_DISPATCH_H

#include <lwc/common.h>

LWC_BEGIN_API

/* The back ends that this processor can run, fastest first, and NULL after the last:
 * "avx512-gfni", "avx512", "avx2", "aes-ni", "ssse3", "neon-sha3", "neon-aes", "neon", "scalar",
 * "scalar32" or "compact". "aes-ni" and "neon-aes" add the AES instructions to the one that
 * follows, and those before them use the instructions too if the processor has them.
 */
const char *lwc_backend_name(size_t rank);

/* Keys expanded from now on use the named back end; earlier ones keep theirs. Every back
 * end gives the same bytes.
 *
 *   LWC_ERR_UNAVAILABLE  lwc_backend_name does not list it. Nothing changes.
 */
LWC_MUST_USE lwc_status lwc_backend_select(const char *name);

LWC_END_API

#endif
