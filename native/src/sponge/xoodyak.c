/* Xoodyak's AEAD: Cyclist(key, nonce, no counter), Absorb(ad), Encrypt(message), Squeeze(16). */
#include "cyclist_steps.h"
#include "mode.h"

static void begin_ad(lwc_group *group) {
    end_key_block(group, LWC_SPONGE_KEY_BYTES, LWC_SPONGE_NONCE_BYTES);
    pad_and_permute(group, COLOUR_NONE);
    add_colour(group, COLOUR_ABSORB);
}

static void begin_text(lwc_group *group) {
    pad_and_permute(group, COLOUR_CRYPT);
}

static void make_tag(lwc_group *group) {
    pad_and_permute(group, COLOUR_SQUEEZE);
}

const lwc_sponge_instance lwc_xoodyak_instance = {
    .ad_rate = LWC_XOODOO_ABSORB_RATE,
    .text_rate = LWC_XOODOO_TEXT_RATE,
    .turn = turn,
    .key_at = 0,
    .begin_ad = begin_ad,
    .begin_text = begin_text,
    .make_tag = make_tag,
};
