#include "../../arch/block.h"
#include "mode.h"

static lwc_status expand(lwc_elephant_key *key, const uint8_t *raw, lwc_mark mark) {
    lwc_copy_bytes(key->masks, raw, LWC_ELEPHANT_KEY_BYTES);
    lwc_permute_blocks(key->backend, key->masks, 1, key->instance->block_bytes, mark);
    key->instance->extend_masks(key->masks, 2);
    return LWC_OK;
}

void lwc_elephant_key_init(lwc_elephant_key *key, const uint8_t *raw,
                           const lwc_elephant_instance *instance, const lwc_backend *backend) {
    lwc_zero(key, sizeof *key);
    key->instance = instance;
    key->backend = backend;
    LWC_WIPING(expand, key, raw);
}

void lwc_elephant_subkey_init(void *key, const uint8_t *raw, const void *parent) {
    const lwc_elephant_key *const model = parent;
    lwc_elephant_key_init(key, raw, model->instance, model->backend);
}
