#include "../../arch/block.h"
#include "mode.h"

void lwc_elephant_key_init(lwc_elephant_key *key, const uint8_t *raw,
                           const lwc_elephant_instance *instance, const lwc_backend *backend) {
    lwc_zero(key, sizeof *key);
    key->instance = instance;
    key->backend = backend;
    lwc_copy_bytes(key->masks, raw, LWC_ELEPHANT_KEY_BYTES);
    lwc_permute_blocks(backend, key->masks, 1, instance->block_bytes);
    instance->extend_masks(key->masks, 2);
    lwc_with_stack_wiped(LWC_OK, lwc_elephant_stack_bytes(0, false));
}

void lwc_elephant_subkey_init(void *key, const uint8_t *raw, const void *parent) {
    const lwc_elephant_key *const model = parent;
    lwc_elephant_key_init(key, raw, model->instance, model->backend);
}
