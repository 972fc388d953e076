#include "input.h"

#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEED_BYTES = 4, MAX_MISALIGNMENT = 64 };

typedef struct allocation {
    struct allocation *previous;
    _Alignas(16) uint8_t room[];
} allocation;

static const uint8_t *input;
static size_t input_len;
static uint64_t generator;
static allocation *newest;

void broken(const char *condition, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, condition);
    abort();
}

void board_fail(const char *message) {
    broken(message, __FILE__, __LINE__);
}

static uint8_t generate(void) {
    generator = generator * 6364136223846793005U + 1442695040888963407U;
    return (uint8_t)(generator >> 56);
}

static uint8_t next_byte(void) {
    if (input_len == 0) {
        return generate();
    }
    input_len--;
    return *input++;
}

size_t choose(size_t bound) {
    REQUIRE(bound > 0);
    size_t value = 0;
    for (size_t range = 1; range < bound; range <<= 8) {
        value = value << 8 | next_byte();
    }
    return value % bound;
}

size_t choose_len(size_t max) {
    return choose((max >> choose(9)) + 1);
}

lengths choose_lengths(size_t max) {
    const size_t least = choose(2) ? choose_len(max) : 0;
    return (lengths){least, least > 0 ? choose_len(least) : max};
}

size_t choose_within(lengths range) {
    return range.least + choose_len(range.spread);
}

size_t choose_piece(size_t left) {
    return choose(8) == 7 ? 0 : 1 + choose_len(left - 1);
}

void choose_backend(void) {
    size_t count = 1;
    while (lwc_backend_name(count)) {
        count++;
    }
    REQUIRE(lwc_backend_select(lwc_backend_name(choose(count))) == LWC_OK);
}

const algorithm *choose_algorithm(void) {
    const size_t i = choose(MASKED_AT + 1);
    return algorithms[i < MASKED_AT ? i : OPTIONS_AT];
}

const algorithm *choose_algorithm_with_streams(void) {
    size_t i = choose(MASKED_AT);
    while (!algorithms[i]->stream) {
        i /= 3;
    }
    return algorithms[i];
}

bytes untouched(size_t len) {
    const size_t offset = generate() % 2 ? 0 : generate() % MAX_MISALIGNMENT;
    if (len == 0 && offset == 0) {
        return (bytes){NULL, 0};
    }
    allocation *const block = malloc(sizeof *block + offset + len);
    REQUIRE(block);
    block->previous = newest;
    newest = block;
    ASAN_POISON_MEMORY_REGION(block, sizeof *block + offset);
    return (bytes){memset(block->room + offset, UNTOUCHED, len), len};
}

bytes with_room(bytes from, size_t len) {
    const bytes b = untouched(len > from.len ? len : from.len);
    if (from.len > 0 && b.at) {
        memcpy(b.at, from.at, from.len);
    }
    return b;
}

bytes copy_of(const uint8_t *from, size_t len) {
    return with_room((bytes){(uint8_t *)from, len}, len);
}

bytes noise(size_t len) {
    const bytes b = untouched(len);
    for (size_t i = 0; i < b.len; i++) {
        b.at[i] = generate();
    }
    return b;
}

bytes rest_of_input(void) {
    const bytes rest = copy_of(input, input_len);
    input_len = 0;
    return rest;
}

static size_t choose_place(size_t len, size_t start, size_t step) {
    if (len < start || choose(2)) {
        return choose(2) ? choose(len + 1) : len - choose_len(len);
    }
    return start + step * choose((len - start) / step + 1);
}

bytes mutated(bytes genuine, size_t start, size_t step) {
    enum { FLIP, CUT, EXTEND, SPLICE, KINDS };
    const size_t kind = choose(KINDS);
    const size_t at = choose_place(genuine.len, start, step);
    if (kind == EXTEND || genuine.len == 0) {
        return with_room(genuine, genuine.len + choose_len(2 * step));
    }
    if (kind == CUT) {
        return copy_of(genuine.at, at);
    }
    if (kind == FLIP) {
        const bytes b = copy_of(genuine.at, genuine.len);
        REQUIRE(b.at);
        b.at[at < b.len ? at : b.len - 1] ^= (uint8_t)(1U << choose(8));
        return b;
    }
    const size_t resume = choose_place(genuine.len, start, step);
    const bytes b = with_room((bytes){genuine.at, at}, at + genuine.len - resume);
    for (size_t i = at; i < b.len; i++) {
        b.at[i] = genuine.at[resume + i - at];
    }
    return b;
}

bool starts_with(bytes whole, bytes start) {
    return start.len == 0 || (start.len <= whole.len && memcmp(whole.at, start.at, start.len) == 0);
}

bool are_equal(bytes a, bytes b) {
    return a.len == b.len && starts_with(a, b);
}

bool is_all(bytes b, uint8_t value) {
    return b.len == 0 || (b.at[0] == value && memcmp(b.at, b.at + 1, b.len - 1) == 0);
}

bytes raw_key_for(const algorithm *a) {
    return noise(a->family == MAC || a == algorithms[OPTIONS_AT] ? MAX_KEY_BYTES
                                                                 : LWC_ELEPHANT_KEY_BYTES);
}

bytes nonce_for(const algorithm *a) {
    static const char gift[] = "sundae-gift-";
    if (strncmp(a->name, gift, strlen(gift)) == 0) {
        return noise(strtoul(a->name + strlen(gift), NULL, 10) / 8);
    }
    static const size_t lens[] = {[ELEPHANT] = LWC_ELEPHANT_NONCE_BYTES,
                                  [SPONGE] = LWC_SPONGE_NONCE_BYTES,
                                  [SUNDAE] = LWC_SUNDAE_AES_NONCE_BYTES,
                                  [COLM] = LWC_COLM127_NONCE_BYTES,
                                  [MAC] = 0,
                                  [CIPHER] = 0};
    return noise(lens[a->family]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len) {
    input = data;
    input_len = len;
    generator = 0;
    for (size_t i = 0; i < SEED_BYTES; i++) {
        const uint8_t byte = next_byte();
        generator = generator * 257 + byte;
    }
    fuzz();
    while (newest) {
        allocation *const block = newest;
        ASAN_UNPOISON_MEMORY_REGION(block, sizeof *block);
        newest = block->previous;
        free(block);
    }
    return 0;
}
