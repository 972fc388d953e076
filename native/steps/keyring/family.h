/* The storage of the keyring's module. It has no AEAD, and so no table, and it keeps no state. */
#ifndef LWC_KEYRING_FAMILY_H
#define LWC_KEYRING_FAMILY_H

#include <lwc/sponge.h>

#include "backend.h"

typedef lwc_sponge_key mode_key;
#define STORED_PART raw

typedef uint8_t window_state;

enum { GROUP_SIZE = 1 };

#endif
