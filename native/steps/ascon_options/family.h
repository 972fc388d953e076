/* The storage that the module of Ascon's options needs. */
#ifndef LWC_ASCON_OPTIONS_FAMILY_H
#define LWC_ASCON_OPTIONS_FAMILY_H

#include "sponge/options.h"
#include "sponge/sponge_record.h"

typedef lwc_ascon_options_key mode_key;
#define STORED_PART raw

typedef lwc_sponge_sliced window_state;

enum { GROUP_SIZE = 32 };

#endif
