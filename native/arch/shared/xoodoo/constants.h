/* The constants of Xoodoo[12] (Daemen, Hoffert, Van Assche, Van Keer). */
#ifndef LWC_XOODOO_CONSTANTS_H
#define LWC_XOODOO_CONSTANTS_H

enum { ROUNDS = 12 };

/* Needs IN_FIRST_LANE(value), an initialiser for a `word`. */
static const word round_constants[ROUNDS] = {
    IN_FIRST_LANE(0x058), IN_FIRST_LANE(0x038), IN_FIRST_LANE(0x3C0), IN_FIRST_LANE(0x0D0),
    IN_FIRST_LANE(0x120), IN_FIRST_LANE(0x014), IN_FIRST_LANE(0x060), IN_FIRST_LANE(0x02C),
    IN_FIRST_LANE(0x380), IN_FIRST_LANE(0x0F0), IN_FIRST_LANE(0x1A0), IN_FIRST_LANE(0x012),
};

#endif
