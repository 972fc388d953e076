/* Measures the public API on the board's counter, and prints one JSON object a line.
 *
 *     count [emulated]
 *
 * Every algorithm must first give a known answer. A message is worked on in place, in an
 * aligned buffer, under an expanded key and with no associated data. A MAC's two directions are
 * signing and verifying.
 */
#include "algorithms.h"
#include "board.h"

/* A HiFive1 has room for no more, and an AVR no time. */
#ifdef __AVR__
enum { LONG_LEN = 1024, PAINTED_BYTES = 10 * 1024 };
#else
enum { LONG_LEN = __STDC_HOSTED__ ? 65536 : 8192 };
enum { PAINTED_BYTES = __STDC_HOSTED__ ? 128 * 1024 : 6 * 1024 };
#endif
enum { AD_LEN = 64, ENVELOPED_LEN = 64, PAINT = 0xA5 };

enum { BATCH_SIZE = 8, BATCH_ITEM_LEN = LONG_LEN / BATCH_SIZE };
/* A batch of COLM127 has the most. */
enum { TAG_ROOM = BATCH_SIZE * (BATCH_ITEM_LEN / LWC_COLM127_RUN_BYTES + 1) * MAX_TAG_BYTES };

/* As far as LONG_LEN. */
static const size_t lengths[] = {16, 64, 1024, 8192, (size_t)65536};
static const uint8_t ad[AD_LEN];
static _Alignas(64) uint8_t text[LONG_LEN + TAG_ROOM];

static const algorithm *aead;
static any_key key;
static size_t text_len;
static size_t ciphertext_len;
static unsigned repeats;
static unsigned failures;

typedef void work(void);

static void do_nothing(void) {
}

static void expand_key(void) {
    aead->key_init(&key, counting);
}

static void encrypt_text(void) {
    failures |= aead->encrypt(text, text, text_len, NULL, 0, counting, &key);
}

static void decrypt_text(void) {
    failures |= aead->decrypt(text, text, ciphertext_len, NULL, 0, counting, &key);
}

static void encrypt_batch(void) {
    const size_t stride = aead->ciphertext_len(BATCH_ITEM_LEN);
    lwc_message batch[BATCH_SIZE];
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        uint8_t *const item = text + i * stride;
        batch[i] = (lwc_message){item, item, BATCH_ITEM_LEN, NULL, 0, counting, &key, LWC_OK};
    }
    failures |= aead->encrypt_many(batch, BATCH_SIZE);
}

static const lwc_keyring_key ring_key = {1, counting, sizeof counting};
static lwc_keyring ring = {NULL, &ring_key, 1, 1};

static void seal_envelope(void) {
    uint8_t *const body = text + LWC_ENVELOPE_HEADER_BYTES;
    failures |= lwc_keyring_seal(text, body, ENVELOPED_LEN, NULL, 0, counting, &ring);
}

/* The least of several runs, because hardware adds interrupts and cold caches. */
__attribute__((noinline)) static uint32_t least_count(work *prepare, work *volatile run) {
    uint32_t least = UINT32_MAX;
    for (unsigned i = 0; i < repeats; i++) {
        prepare();
        const uint32_t before = board_count();
        run();
        const uint32_t count = board_count() - before;
        least = count < least ? count : least;
    }
    return least;
}

static uint32_t cost(work *prepare, work *run) {
    return least_count(prepare, run) - least_count(do_nothing, do_nothing);
}

static const volatile uint8_t *painted;

/* Fills the stack below the caller, and returns the caller's stack pointer. */
__attribute__((noinline)) static uintptr_t paint_stack(void) {
    volatile uint8_t area[PAINTED_BYTES];
    for (size_t i = 0; i < sizeof area; i++) {
        area[i] = PAINT;
    }
    /* The area outlives its frame, which the compiler must not see. */
    __asm__ volatile("" : "=r"(painted) : "0"(area));
    return (uintptr_t)__builtin_dwarf_cfa();
}

__attribute__((always_inline)) static inline size_t depth_below(uintptr_t top) {
    size_t untouched = 0;
    while (painted[untouched] == PAINT) {
        untouched++;
    }
    if (untouched == 0) {
        board_fail("The stack went beyond the paint.");
    }
    return top - (uintptr_t)(painted + untouched);
}

/* The deepest of key expansion, encryption and decryption, on inputs that reach every kernel. */
static size_t stack_bytes(void) {
    const uintptr_t top = paint_stack();
    aead->key_init(&key, counting);
    failures |= aead->encrypt(text, text, LONG_LEN, ad, AD_LEN, counting, &key);
    if (aead->decrypt) {
        const size_t len = aead->ciphertext_len(LONG_LEN);
        failures |= aead->decrypt(text, text, len, ad, AD_LEN, counting, &key);
    }
    return depth_below(top);
}

/* The same for derivation, sealing and opening. */
static size_t keyring_stack_bytes(void) {
    uint8_t *const body = text + LWC_ENVELOPE_HEADER_BYTES;
    const size_t len = lwc_keyring_envelope_len(&ring, LONG_LEN);
    const uintptr_t top = paint_stack();
    failures |=
        lwc_derive_key(text, LWC_DERIVED_SECRET_BYTES, counting, sizeof counting, ad, AD_LEN);
    failures |= lwc_keyring_seal(text, body, LONG_LEN, ad, AD_LEN, counting, &ring);
    failures |= lwc_keyring_open(body, &text_len, text, len, ad, AD_LEN, &ring);
    return depth_below(top);
}

static void print_text(const char *before, const char *value) {
    board_print(before);
    board_print("\"");
    board_print(value);
    board_print("\"");
}

static void print_number(const char *before, unsigned long value) {
    board_print(before);
    board_print_number(value);
}

static void report(const char *backend, const char *unit) {
    expand_key();
    if (!gives_known_answer(aead, &key)) {
        board_fail("A known answer is wrong.");
    }
    print_text("{\"algorithm\":", aead->name);
    print_text(",\"backend\":", backend);
    print_text(",\"unit\":", unit);
    print_number(",\"keyCost\":", cost(do_nothing, expand_key));
    print_number(",\"stackBytes\":", stack_bytes());
    if (aead->encrypt_many) {
        print_number(",\"batch\":{\"items\":", BATCH_SIZE);
        print_number(",\"itemBytes\":", BATCH_ITEM_LEN);
        print_number(",\"encrypt\":", cost(do_nothing, encrypt_batch));
        board_print("}");
    }
    if (aead->envelope) {
        ring.algorithm = aead->envelope;
        print_number(",\"keyring\":{\"bytes\":", ENVELOPED_LEN);
        print_number(",\"seal\":", cost(do_nothing, seal_envelope));
        print_number(",\"stackBytes\":", keyring_stack_bytes());
        board_print("}");
    }
    for (size_t i = 0; i == 0 || lengths[i - 1] < LONG_LEN; i++) {
        text_len = lengths[i];
        ciphertext_len = aead->ciphertext_len(text_len);
        print_number(i == 0 ? ",\"costs\":[{\"bytes\":" : "},{\"bytes\":", text_len);
        print_number(",\"encrypt\":", cost(do_nothing, encrypt_text));
        if (aead->decrypt) {
            print_number(",\"decrypt\":", cost(encrypt_text, decrypt_text));
        }
    }
    board_print("}]}\n");
}

int main(int argc, char **argv) {
    const bool is_emulated = argc > 1 && strcmp(argv[1], "emulated") == 0;
    const char *const unit = board_start_counter(is_emulated);
    repeats = is_emulated ? 1 : __STDC_HOSTED__ ? 200 : 3;
    for (size_t rank = 0; lwc_backend_name(rank); rank++) {
        failures |= lwc_backend_select(lwc_backend_name(rank));
        /* masked.c has the rest. */
        for (size_t i = 0; i < MASKED_AT; i++) {
            aead = algorithms[i];
            report(lwc_backend_name(rank), unit);
        }
    }
    if (failures) {
        board_fail("A call failed.");
    }
    return 0;
}
