#include <lwc/common.h>

#include "../arch/platform.h"

void lwc_wipe(void *bytes, size_t len) {
    if (len > 0) {
        lwc_erase(bytes, len);
    }
}
