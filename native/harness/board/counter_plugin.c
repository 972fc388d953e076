/* Gives a Linux program under QEMU an exact instruction counter, which user-mode emulation
 * lacks. The plugin shares the program's descriptors, so it answers through a pipe.
 */
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "counter_plugin.h"

/* QEMU's plugin interface, whose header the distributions do not ship. */
typedef struct qemu_plugin_tb block;
typedef void syscall_hook(uint64_t id, unsigned cpu, int64_t number, uint64_t a1, uint64_t a2,
                          uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6, uint64_t a7,
                          uint64_t a8);
size_t qemu_plugin_tb_n_insns(const block *code);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*hook)(uint64_t, block *));
void qemu_plugin_register_vcpu_tb_exec_cb(block *code, void (*hook)(unsigned, void *), int flags,
                                          void *data);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, syscall_hook *hook);

#ifndef PLUGIN_VERSION
#define PLUGIN_VERSION 1
#endif
const int qemu_plugin_version = PLUGIN_VERSION;

/* Its number on both AArch64 and RISC-V. */
enum { READ = 63 };

static uint64_t executed;
static int ends[2];

static void on_execution(unsigned cpu, void *instructions) {
    (void)cpu;
    executed += (uintptr_t)instructions;
}

static void on_translation(uint64_t id, block *code) {
    (void)id;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the hook's only datum is a pointer. */
    void *const instructions = (void *)qemu_plugin_tb_n_insns(code);
    qemu_plugin_register_vcpu_tb_exec_cb(code, on_execution, 0, instructions);
}

static void on_syscall(uint64_t id, unsigned cpu, int64_t number, uint64_t a1, uint64_t a2,
                       uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6, uint64_t a7,
                       uint64_t a8) {
    (void)id, (void)cpu, (void)a2, (void)a3, (void)a4, (void)a5, (void)a6, (void)a7, (void)a8;
    if (number == READ && a1 == COUNTER_DESCRIPTOR &&
        write(ends[1], &executed, sizeof executed) != sizeof executed) {
        abort();
    }
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    return pipe(ends) != 0 || dup2(ends[0], COUNTER_DESCRIPTOR) < 0;
}
