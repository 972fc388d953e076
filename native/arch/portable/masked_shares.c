/* What the masked modes do with both shares, apart from permuting them. */
#include "../block.h"
#include "../shared/masked_gadgets.h"

void lwc_each_share(void *context, void (*step)(void *context, size_t share)) {
    lwc_gadget_each_share(context, step);
}

typedef struct {
    const lwc_shares *value;
    const uint8_t *bytes;
    size_t len;
} operands;

static void add_random(void *context, size_t share) {
    const operands *const given = context;
    uint8_t *const own = given->value->of[share];
    for (size_t i = 0; i < given->len; i++) {
        own[i] ^= given->bytes[i];
    }
}

void lwc_refresh(const lwc_shares *value, const uint8_t *random, size_t len) {
    lwc_gadget_each_share(&(operands){value, random, len}, add_random);
}

void lwc_unmask_onto(uint8_t *out, const uint8_t *in, const lwc_shares *value, size_t len) {
    if (len > 0) {
        lwc_gadget_add_shares(out, in, value->of, len);
    }
}

enum { TAG_WORDS = 4 };

/* A bit of `same` is 1 where the tags agree. All 128 are ANDed into one, which starts as word 0. */
typedef struct {
    /* For each share: the product, and its two factors. */
    uint32_t wires[2][3];
    uint32_t same[2][TAG_WORDS];
    operands given;
    size_t stage;
    uint8_t verdict[2];
} comparison;

static void begin_comparing(void *context, size_t share) {
    comparison *const c = context;
    uint8_t *const same = (uint8_t *)c->same[share];
    for (size_t i = 0; i < sizeof c->same[share]; i++) {
        const bool is_tag = i < c->given.len;
        const uint8_t public_part = is_tag ? (uint8_t)~c->given.bytes[i] : 0xFF;
        same[i] =
            (uint8_t)((is_tag ? c->given.value->of[share][i] : 0) ^ (share == 0 ? public_part : 0));
    }
    c->wires[share][0] = c->same[share][0];
}

/* The other three words, and then the product's own upper half, quarter and so on. */
static void choose_factors(void *context, size_t share) {
    comparison *const c = context;
    uint32_t *const wires = c->wires[share];
    wires[1] = wires[0];
    wires[2] = c->stage + 1 < TAG_WORDS ? c->same[share][c->stage + 1]
                                        : wires[0] >> (16 >> (c->stage + 1 - TAG_WORDS));
    wires[0] = 0;
}

static void keep_lowest_bit(void *context, size_t share) {
    comparison *const c = context;
    c->verdict[share] = c->wires[share][0] & 1;
}

bool lwc_masked_equals(const lwc_shares *value, const uint8_t *tag, size_t len,
                       const uint32_t random[LWC_COMPARISON_RANDOM_WORDS], lwc_mark mark) {
    lwc_mark_below(mark, GADGET_STACK_BYTES);
    comparison c;
    c.given = (operands){value, tag, len};
    lwc_gadget_each_share(&c, begin_comparing);
    for (c.stage = 0; c.stage < LWC_COMPARISON_RANDOM_WORDS; c.stage++) {
        lwc_gadget_each_share(&c, choose_factors);
        lwc_gadget_and_round(c.wires[0], 0, no_step, &random[c.stage]);
    }
    lwc_gadget_each_share(&c, keep_lowest_bit);
    uint8_t verdict = 0;
    lwc_unmask_onto(&verdict, &verdict, &(lwc_shares){{&c.verdict[0], &c.verdict[1]}}, 1);
    return verdict;
}
