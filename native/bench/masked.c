/* Counts the masked algorithms' instructions, and prints one JSON object a line.
 *
 *     masked [emulated]
 *
 * The linker sends the library's draws of randomness through here, to be counted apart. "plain" is
 * the plain mode on the single-block kernel whose layout the masked one shares.
 */
#include "algorithms.h"
#include "board.h"
#include "elephant/mode.h"
#include "masked/generator.h"

enum { KIB = 1024, LONG_LEN = 4 * KIB };

static _Alignas(4) uint8_t text[LONG_LEN + MAX_TAG_BYTES];
static uint32_t drawing;
static uint32_t draws;
static size_t drawn_bytes;
/* What the wrapper costs outside its two readings of the counter. */
static uint32_t wrapping;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void __real_lwc_draw(lwc_generator *generator, uint32_t *words, size_t count);

void __wrap_lwc_draw(lwc_generator *generator, uint32_t *words, size_t count) {
    const uint32_t before = board_count();
    __real_lwc_draw(generator, words, count);
    drawing += board_count() - before;
    draws++;
    drawn_bytes += count * sizeof *words;
}

static uint32_t count_call(void (*volatile draw)(lwc_generator *, uint32_t *, size_t)) {
    lwc_generator generator;
    const uint32_t before = board_count();
    draw(&generator, NULL, 0);
    return board_count() - before;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it stands in for lwc_draw. */
static void draw_nothing(lwc_generator *generator, uint32_t *words, size_t count) {
    (void)generator, (void)words, (void)count;
}

static void measure_wrapping(void) {
    const uint32_t wrapped = count_call(__wrap_lwc_draw);
    wrapping = wrapped - drawing - count_call(draw_nothing);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void print_number(const char *before, size_t value) {
    board_print(before);
    board_print_number(value);
}

typedef struct {
    const char *name;
    size_t len;
    size_t ad_len;
    bool decrypts;
} job;

static const job jobs[] = {
    {"encrypt 16 B", 16, 0, false},       {"encrypt 1 KiB", KIB, 0, false},
    {"decrypt 256 B", 256, 0, true},      {"decrypt 1 KiB", KIB, 0, true},
    {"decrypt 4 KiB", LONG_LEN, 0, true}, {"1 KiB of associated data", 0, KIB, false},
};

static uint32_t count_job(const algorithm *aead, const any_key *key, const job *j) {
    static const _Alignas(4) uint8_t ad[KIB];
    unsigned failed =
        j->decrypts ? aead->encrypt(text, text, j->len, ad, j->ad_len, counting, key) : LWC_OK;
    one_shot *const call = j->decrypts ? aead->decrypt : aead->encrypt;
    const size_t len = j->decrypts ? aead->ciphertext_len(j->len) : j->len;
    drawing = 0;
    draws = 0;
    drawn_bytes = 0;
    const uint32_t before = board_count();
    failed |= call(text, text, len, ad, j->ad_len, counting, key);
    const uint32_t count = board_count() - before;
    if (failed) {
        board_fail("A call failed.");
    }
    return count;
}

/* `kernel` is NULL for Xoodyak, whose plain build has one layout. */
static void report(const char *name, const char *masked_name, const lwc_kernel *kernel) {
    static any_key keys[2];
    const algorithm *const plain = algorithm_named(name);
    const algorithm *const masked = algorithm_named(masked_name);
    const lwc_ladder single = {.rungs = {{kernel, 1}}};
    plain->key_init(&keys[0], counting);
    masked->key_init(&keys[1], counting);
    if (kernel) {
        keys[0].elephant.backend = &single;
    }
    if (!gives_known_answer(plain, &keys[0]) || !gives_known_answer(masked, &keys[1])) {
        board_fail("A known answer is wrong.");
    }
    for (const job *j = jobs; j != jobs + sizeof jobs / sizeof *jobs; j++) {
        board_print("{\"algorithm\":\"");
        board_print(name);
        board_print("\",\"work\":\"");
        board_print(j->name);
        print_number("\",\"plain\":", count_job(plain, &keys[0], j));
        const uint32_t total = count_job(masked, &keys[1], j);
        print_number(",\"masked\":", total - drawing - draws * wrapping);
        print_number(",\"drawing\":", drawing);
        print_number(",\"randomBytes\":", drawn_bytes);
        board_print("}\n");
    }
}

int main(int argc, char **argv) {
    board_start_counter(argc > 1 && strcmp(argv[1], "emulated") == 0);
    measure_wrapping();
    report("delirium", "masked-delirium", &lwc_keccak200_x1_columns);
    report("dumbo", "masked-dumbo", &lwc_spongent160_x1_word32);
    report("jumbo", "masked-jumbo", &lwc_spongent176_x1_word32);
    report("xoodyak", "masked-xoodyak", NULL);
    return 0;
}
