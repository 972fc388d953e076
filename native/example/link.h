/* What the examples share. The board's standard streams stand in for the sensor, the radio and the
 * flash. Readings and packets each follow a length byte.
 */
#ifndef EXAMPLE_LINK_H
#define EXAMPLE_LINK_H

#include <lwc/lwc.h>

#include "board.h"

enum { MAX_PACKET_BYTES = 255, CHUNK_BYTES = 1024 };

static uint8_t packet[MAX_PACKET_BYTES];

/* False at the end of the input. */
static bool read_frame(uint8_t *bytes, size_t room, size_t *len) {
    uint8_t length_byte = 0;
    if (board_read(&length_byte, 1) == 0) {
        return false;
    }
    *len = length_byte;
    if (*len > room || board_read(bytes, *len) != *len) {
        board_fail("A frame is too long, or cut short.");
    }
    return true;
}

static void write_frame(const uint8_t *bytes, size_t len) {
    const uint8_t length_byte = (uint8_t)len;
    board_write(&length_byte, 1);
    board_write(bytes, len);
}

static bool write_to_flash(void *context, const uint8_t *bytes, size_t len) {
    (void)context;
    board_write(bytes, len);
    return true;
}

/* Passes the rest of the input to a stream whose start gave `status`. */
static lwc_status pump(lwc_stream *stream, lwc_status status) {
    for (size_t len = 1; status == LWC_OK && len > 0;) {
        len = board_read(packet, sizeof packet);
        status = lwc_stream_update(stream, packet, len);
    }
    /* This repeats an earlier failure. */
    return lwc_stream_finish(stream);
}

typedef struct {
    const char *name;
    lwc_status (*run)(void);
} task;

/* The one that the program's only argument names. */
static const task *chosen_task(const task *tasks, size_t count, int argc, char **argv,
                               const char *usage) {
    for (size_t i = 0; argc == 2 && i < count; i++) {
        if (strcmp(argv[1], tasks[i].name) == 0) {
            return &tasks[i];
        }
    }
    board_fail(usage);
}

/* Ten more than the status of a call that fails. */
static int exit_code(lwc_status status) {
    return status == LWC_OK ? 0 : 10 + (int)status;
}

#endif
