/* What a family's file gives to the exports. */
#ifndef LWC_WASM_CIPHERS_H
#define LWC_WASM_CIPHERS_H

#include "elephant/mode.h"
#include "stream/format.h"

/* An algorithm on one back end. TypeScript names it by its index in `ciphers`. */
typedef struct {
    const lwc_elephant_instance *instance;
    const lwc_backend *backend;
    const lwc_stream_algorithm *stream;
} cipher;

extern const cipher ciphers[];

#endif
