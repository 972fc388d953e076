/* LightMAC, on the cipher of the module's first row. */
#include "step.h"

/* The input is the raw key. */
STEP(mac_start) {
    lwc_lightmac_key key;
    lwc_lightmac_key_init(&key, window.data, aeads[row].ladder, mark);
    return lwc_lightmac_start(&window.state.mac, &key, mark);
}

STEP(mac_update) {
    return lwc_lightmac_update(&window.state.mac, window.data, in_len, mark);
}

/* From the last of the message to the tag. Should the update fail, so does the finish. */
STEP(mac_sign) {
    (void)lwc_lightmac_update(&window.state.mac, window.data, in_len, mark);
    return outcome(lwc_lightmac_finish(&window.state.mac, window.data, mark), LWC_BLOCK_TAG_BYTES);
}

/* The input is the tag, and then the last of the message. */
STEP(mac_verify) {
    (void)lwc_lightmac_update(&window.state.mac, window.data + LWC_BLOCK_TAG_BYTES,
                              in_len - LWC_BLOCK_TAG_BYTES, mark);
    return lwc_lightmac_finish_verify(&window.state.mac, window.data, mark);
}
