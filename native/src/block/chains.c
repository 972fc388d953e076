#include "chains.h"

typedef struct {
    lwc_chain *chain;
    size_t index;
    size_t steps;
} lane;

/* Goes on until one of the lanes that it runs has no steps left. */
static void run_lanes(const lwc_cipher_backend *backend, lwc_chain_op op, lane *lanes, size_t busy,
                      lwc_mark mark) {
    const lwc_cipher_kernel *const kernel = lwc_kernel_for(backend, busy);
    const size_t used = busy < kernel->width ? busy : kernel->width;
    lwc_chain *chains[LWC_MAX_CHAINS];
    size_t steps = SIZE_MAX;
    for (size_t i = 0; i < kernel->width; i++) {
        const lane *const own = &lanes[i < used ? i : 0];
        chains[i] = own->chain;
        steps = own->steps < steps ? own->steps : steps;
    }
    kernel->run(chains, op, steps, mark);
    for (size_t i = 0; i < used; i++) {
        lanes[i].steps -= steps;
        lanes[i].chain->in += steps * LWC_BLOCK128_BYTES;
        if (op == LWC_CHAIN_STREAM) {
            lanes[i].chain->out += steps * LWC_BLOCK128_BYTES;
        }
    }
}

void lwc_run_chains(const lwc_cipher_backend *backend, lwc_chain_op op, size_t count,
                    lwc_next_steps *next, void *context, lwc_mark mark) {
    lwc_mark_frame(mark);
    lane lanes[LWC_MAX_CHAINS];
    size_t busy = 0;
    for (size_t waiting = 0;;) {
        for (size_t i = 0; i < busy || (busy < backend->wide->width && waiting < count);) {
            if (i == busy) {
                lanes[busy++] = (lane){.index = waiting++};
            }
            if (lanes[i].steps == 0) {
                lanes[i].steps = next(context, lanes[i].index, &lanes[i].chain);
            }
            if (lanes[i].steps > 0) {
                i++;
            } else {
                lanes[i] = lanes[--busy];
            }
        }
        if (busy == 0) {
            return;
        }
        run_lanes(backend, op, lanes, busy, mark);
    }
}
