/* Drives serial chains through the kernels, side by side whatever their lengths and keys. */
#ifndef LWC_BLOCK_CHAINS_H
#define LWC_BLOCK_CHAINS_H

#include "ciphers.h"

/* Points chain `index` at its next blocks of text and returns how many, or 0 when it is done. */
typedef size_t lwc_next_steps(void *context, size_t index, lwc_chain **chain);

/* Runs chains 0 to count - 1 to their ends. A lane that falls free takes the next one. */
void lwc_run_chains(const lwc_cipher_backend *backend, lwc_chain_op op, size_t count,
                    lwc_next_steps *next, void *context, lwc_mark mark);

#endif
