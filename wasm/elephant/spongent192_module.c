/* The indices are repeated in ts/algorithms.ts. */
#include "window.h"

const cipher ciphers[] = {
    {&lwc_jumbo192_instance, &lwc_jumbo192_backends[0], NULL},
};
