/* Turns the fuzzer's bytes into choices, and into buffers whose ends ASan guards. */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include "algorithms.h"
#include "board.h"

/* The back end that the others must agree with. */
#define PORTABLE "scalar"

enum { UNTOUCHED = 0xEE };

/* Each target defines it. It runs once for each input. */
void fuzz(void);

#define REQUIRE(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))
_Noreturn void broken(const char *condition, const char *file, int line);

/* Below `bound`. When the input is used up, a generator seeded by its start goes on, so that
 * short inputs reach long messages.
 */
size_t choose(size_t bound);

/* Up to `max`, and more often short. */
size_t choose_len(size_t max);

/* Lengths for a batch. They are sometimes alike, as those of messages that share lanes must be. */
typedef struct {
    size_t least, spread;
} lengths;

lengths choose_lengths(size_t max);
size_t choose_within(lengths range);

/* The next piece of `left` bytes, which is sometimes empty. */
size_t choose_piece(size_t left);

/* Selects one of those that this processor runs. */
void choose_backend(void);

/* Any but the masked ones. */
const algorithm *choose_algorithm(void);

/* These have envelopes too. */
const algorithm *choose_algorithm_with_streams(void);

typedef struct {
    uint8_t *at;
    size_t len;
} bytes;

/* These last until the input ends. They have any alignment, and an empty one may be NULL. */
bytes untouched(size_t len);
bytes copy_of(const uint8_t *from, size_t len);
bytes noise(size_t len);

/* The start of `from` in a buffer of `len` bytes, or of from.len if that is more. */
bytes with_room(bytes from, size_t len);

/* What is left of the input itself. */
bytes rest_of_input(void);

/* Flipped, cut, extended, or with a part moved or dropped. It may turn out the same. Damage
 * prefers the multiples of `step` after `start`, where the format has its joints.
 */
bytes mutated(bytes genuine, size_t start, size_t step);

bool are_equal(bytes a, bytes b);
bool starts_with(bytes whole, bytes start);
bool is_all(bytes b, uint8_t value);

/* Exactly as long as the algorithm reads, so that a longer read is caught. */
bytes raw_key_for(const algorithm *a);
bytes nonce_for(const algorithm *a);

#endif
