/* Writes the records of a run of packed columns, as ts/aead/packed/records.ts does, but
 * faster. ts/core/seam.ts explains the numbers, and ts/aead/packed/key-store.ts the keys' layout.
 * Indices and slots are public.
 */
#ifndef LWC_ADDON_RECORDS_H
#define LWC_ADDON_RECORDS_H

#include "parcel.h"

typedef struct {
    uint32_t row;
    uint32_t first;
    uint32_t count;
    uint32_t records_at;
    uint32_t nonce_at;
    uint32_t nonce_step;
    uint32_t own_nonce_len;
    uint32_t input_at;
    uint32_t ad_at;
    uint32_t results_at;
} record_run;

/* The buffers. Without associated data, AD_OFFSETS is empty. The key store's pages follow. */
enum { PARCEL, KEY_INDEX, OFFSETS, AD_OFFSETS, RESULT_OFFSETS, BUCKETS, PAGES };

enum { PAGE_SLOTS = 128, KEY_ROOM = sizeof(((record *)0)->key), SLOT_BYTES = 4 + KEY_ROOM };

typedef struct {
    const uint32_t *buckets;
    size_t last_bucket;
    unsigned shift;
    const lwc_addon_buffer *pages;
    size_t slot_count;
} key_store;

/* NULL if the index has none. */
LWC_ALWAYS_INLINE const uint8_t *key_of(key_store keys, uint32_t index) {
    size_t at = index * UINT32_C(0x9E3779B9) >> keys.shift;
    for (size_t tries = 0; tries <= keys.last_bucket; tries++, at = (at + 1) & keys.last_bucket) {
        const uint32_t slot = keys.buckets[at] - 1;
        if (slot >= keys.slot_count) {
            break;
        }
        const uint8_t *const found =
            keys.pages[slot / PAGE_SLOTS].bytes + (size_t)(slot % PAGE_SLOTS) * SLOT_BYTES;
        if (*(const uint32_t *)found == index) {
            return found + 4;
        }
    }
    return NULL;
}

static bool open_store(key_store *keys, const lwc_addon_arguments *given) {
    const size_t bucket_count = given->buffers[BUCKETS].len / 4;
    if (bucket_count < 2 || bucket_count > INT32_MAX || (bucket_count & (bucket_count - 1)) != 0) {
        return false;
    }
    *keys = (key_store){.buckets = (const uint32_t *)given->buffers[BUCKETS].bytes,
                        .last_bucket = bucket_count - 1,
                        .shift = (unsigned)__builtin_clz((unsigned)bucket_count - 1),
                        .pages = given->buffers + PAGES};
    for (size_t i = PAGES; i < given->buffer_count; i++, keys->slot_count += PAGE_SLOTS) {
        if (given->buffers[i].len != (size_t)PAGE_SLOTS * SLOT_BYTES ||
            given->buffers[i].bytes == given->buffers[PARCEL].bytes) {
            return false;
        }
    }
    return true;
}

/* `count` numbers from `first` on, or NULL if the buffer lacks some. */
static const uint32_t *numbers_in(lwc_addon_buffer buffer, uint64_t first, uint64_t count) {
    return count > 0 && first + count <= buffer.len / 4 ? (const uint32_t *)buffer.bytes + first
                                                        : NULL;
}

/* What it writes is checked when the parcel runs. */
static uint32_t checked_records(const lwc_addon_arguments *given, lwc_mark mark) {
    (void)mark;
    const lwc_addon_buffer *const buffers = given->buffers;
    record_run run;
    key_store keys;
    lwc_copy(&run, given->numbers, sizeof run);
    if (given->buffer_count < PAGES || !open_store(&keys, given)) {
        return LWC_ERR_ARGUMENT;
    }
    const uint64_t count = run.count;
    const uint32_t *const indices = numbers_in(buffers[KEY_INDEX], run.first, count);
    const uint32_t *const offsets = numbers_in(buffers[OFFSETS], run.first, count + 1);
    const uint32_t *const ad_offsets = numbers_in(buffers[AD_OFFSETS], run.first, count + 1);
    const uint32_t *const result_offsets = numbers_in(buffers[RESULT_OFFSETS], run.first, count);
    if (!indices || !offsets || !result_offsets || run.records_at % _Alignof(record) != 0 ||
        run.records_at + count * sizeof(record) > buffers[PARCEL].len) {
        return LWC_ERR_ARGUMENT;
    }

    const uint32_t input_base = run.input_at - offsets[0];
    const uint32_t ad_base = run.ad_at - (ad_offsets ? ad_offsets[0] : 0);
    const uint32_t results_base = run.results_at - result_offsets[0];
    record *r = (record *)(buffers[PARCEL].bytes + run.records_at);
    uint32_t previous_end = run.nonce_at;
    for (uint32_t i = 0; i < count; i++, r++) {
        const uint8_t *const key = key_of(keys, indices[i]);
        const uint32_t input_end = input_base + offsets[i + 1];
        const uint32_t ad_end = ad_base + (ad_offsets ? ad_offsets[i + 1] : 0);
        r->previous_end = previous_end;
        r->nonce_at = !key ? NO_KEY : run.own_nonce_len > 0 ? run.input_at : run.nonce_at;
        r->in_at = run.input_at + run.own_nonce_len;
        r->in_len = input_end - run.input_at - run.own_nonce_len;
        r->ad_at = run.ad_at;
        r->ad_len = ad_end - run.ad_at;
        r->result_at = results_base + result_offsets[i];
        if (key) {
            lwc_copy(r->key, key, KEY_ROOM);
        }
        previous_end = run.records_at + (i + 1) * (uint32_t)sizeof(record);
        run.nonce_at += run.nonce_step;
        run.input_at = input_end;
        run.ad_at = ad_end;
    }
    return LWC_OK;
}

#endif
