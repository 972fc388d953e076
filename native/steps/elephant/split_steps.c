/* What only Elephant can do: share a message out. `argument` is the index of a block. */
#include "step.h"

STEP(seek) {
    return lwc_elephant_seek(&window.state.message.state, argument);
}

STEP(fork_state) {
    return lwc_elephant_fork(&window.state.message.state, argument);
}

/* The input is the state of a fork. */
STEP(merge) {
    lwc_elephant_sliced part;
    lwc_copy(&part, window.data, sizeof part);
    lwc_elephant_merge(&window.state.message.state, &part.state);
    return LWC_OK;
}
