/* The indices are repeated in ts/algorithms.ts. */
#include "window.h"

const cipher ciphers[] = {
    {&lwc_dumbo_v1_instance, &lwc_dumbo_backends[0], NULL},
    {&lwc_jumbo_v1_instance, &lwc_jumbo_backends[0], NULL},
    {&lwc_jumbo192_instance, &lwc_jumbo192_backends[0], NULL},
};
