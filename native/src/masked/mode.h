/* The masked modes. <lwc/masked.h> has the contracts, and arch/masked.h the rule for shares.
 * A key is two plain keys, each of one share.
 */
#ifndef LWC_MASKED_MODE_H
#define LWC_MASKED_MODE_H

#include <lwc/masked.h>

#include "../aead.h"
#include "../elephant/instance.h"
#include "../../arch/masked.h"

lwc_status lwc_masked_elephant_key_init(const uint8_t *share0, const uint8_t *share1,
                                        lwc_elephant_key key[2],
                                        const lwc_elephant_instance *instance,
                                        const lwc_masked_kernel *kernel,
                                        const lwc_random_source *source, lwc_mark mark);

lwc_status lwc_masked_elephant_run(const lwc_message *message, lwc_direction direction,
                                   lwc_elephant_key key[2], const lwc_elephant_instance *instance,
                                   const lwc_masked_kernel *kernel, const lwc_random_source *source,
                                   lwc_mark mark);

/* The sponge is Xoodyak. */
lwc_status lwc_masked_sponge_key_init(const uint8_t *share0, const uint8_t *share1,
                                      lwc_sponge_key key[2], const lwc_random_source *source,
                                      lwc_mark mark);

lwc_status lwc_masked_sponge_run(const lwc_message *message, lwc_direction direction,
                                 lwc_sponge_key key[2], const lwc_random_source *source,
                                 lwc_mark mark);

#endif
