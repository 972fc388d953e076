#include "block.h"
#include "mode.h"

void lwc_elephant_key_init(lwc_elephant_key *key, const uint8_t *raw,
                           const lwc_elephant_instance *instance, const lwc_backend *backend) {
    uint8_t batch[LWC_MAX_WIDTH * LWC_ELEPHANT_MAX_BLOCK_BYTES];
    lwc_zero(batch, LWC_ELEPHANT_MAX_BLOCK_BYTES);
    lwc_copy(batch, raw, LWC_ELEPHANT_KEY_BYTES);
    lwc_permute_blocks(backend, batch, 1, instance->block_bytes);
    instance->extend_masks(batch, 2);

    *key = (lwc_elephant_key){.instance = instance, .backend = backend};
    lwc_copy_bytes(key->masks, batch, instance->block_bytes + 2);
    lwc_erase_local(batch, sizeof batch);
}

void lwc_elephant_subkey_init(void *key, const uint8_t *raw, const void *parent) {
    const lwc_elephant_key *const model = parent;
    lwc_elephant_key_init(key, raw, model->instance, model->backend);
}
