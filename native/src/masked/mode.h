/* The masked modes. <lwc/masked.h> has the contracts, and arch/masked.h the rule for shares.
 * A key is two plain keys, each of one share.
 */
#ifndef LWC_MASKED_MODE_H
#define LWC_MASKED_MODE_H

#include <lwc/masked.h>

#include "../aead.h"
#include "../elephant/instance.h"
#include "../../arch/masked.h"

/* Their frames hold both shares, and must lie below those of the functions that wipe the stack. */
#define LWC_MASKED_MODE __attribute__((noinline))

LWC_MASKED_MODE lwc_status lwc_masked_elephant_key_init(const uint8_t *share0,
                                                        const uint8_t *share1,
                                                        lwc_elephant_key key[2],
                                                        const lwc_elephant_instance *instance,
                                                        const lwc_masked_kernel *kernel,
                                                        const lwc_random_source *source);

LWC_MASKED_MODE lwc_status lwc_masked_elephant_run(const lwc_message *message,
                                                   lwc_direction direction, lwc_elephant_key key[2],
                                                   const lwc_elephant_instance *instance,
                                                   const lwc_masked_kernel *kernel,
                                                   const lwc_random_source *source);

/* The sponge is Xoodyak. */
LWC_MASKED_MODE lwc_status lwc_masked_sponge_key_init(const uint8_t *share0, const uint8_t *share1,
                                                      lwc_sponge_key key[2],
                                                      const lwc_random_source *source);

LWC_MASKED_MODE lwc_status lwc_masked_sponge_run(const lwc_message *message,
                                                 lwc_direction direction, lwc_sponge_key key[2],
                                                 const lwc_random_source *source);

#endif
