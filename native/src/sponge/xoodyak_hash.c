/* Xoodyak's hash and XOF: one Absorb and one Squeeze, each continued for as long as asked. */
#include "cyclist.h"
#include "../../arch/platform.h"

void lwc_xoodyak_hash_start(lwc_xoodyak_hash_state *state) {
    lwc_cyclist_init_hash(&state->cyclist);
    lwc_cyclist_run(&state->cyclist, LWC_CYCLIST_ABSORB, false, NULL, NULL, 0);
}

lwc_status lwc_xoodyak_hash_update(lwc_xoodyak_hash_state *state, const uint8_t *message,
                                   size_t len) {
    return lwc_cyclist_run(&state->cyclist, LWC_CYCLIST_ABSORB, true, NULL, message, len);
}

lwc_status lwc_xoodyak_hash_squeeze(lwc_xoodyak_hash_state *state, uint8_t *out, size_t len) {
    const bool continues = state->cyclist.call == LWC_CYCLIST_SQUEEZE;
    return lwc_cyclist_run(&state->cyclist, LWC_CYCLIST_SQUEEZE, continues, out, NULL, len);
}

void lwc_xoodyak_hash(uint8_t *out, size_t out_len, const uint8_t *message, size_t message_len) {
    lwc_cyclist cyclist;
    lwc_cyclist_init_hash(&cyclist);
    lwc_cyclist_run(&cyclist, LWC_CYCLIST_ABSORB, false, NULL, message, message_len);
    lwc_cyclist_run(&cyclist, LWC_CYCLIST_SQUEEZE, false, out, NULL, out_len);
    lwc_erase_local(&cyclist, sizeof cyclist);
}
