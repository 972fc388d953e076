/* Makes QEMU print a digest of the address of every block of code that runs, and of every load and
 * store. A block has no branch inside, so that fixes every instruction.
 */
#include <inttypes.h>
#include <stdio.h>

/* QEMU's plugin interface, whose header the distributions do not ship. */
typedef struct qemu_plugin_tb block;
typedef struct qemu_plugin_insn instruction;
size_t qemu_plugin_tb_n_insns(const block *code);
uint64_t qemu_plugin_tb_vaddr(const block *code);
instruction *qemu_plugin_tb_get_insn(const block *code, size_t index);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*hook)(uint64_t, block *));
void qemu_plugin_register_vcpu_tb_exec_cb(block *code, void (*hook)(unsigned, void *), int flags,
                                          void *data);
void qemu_plugin_register_vcpu_mem_cb(instruction *each,
                                      void (*hook)(unsigned, uint32_t, uint64_t, void *), int flags,
                                      int directions, void *data);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*hook)(uint64_t, void *), void *data);

#ifndef PLUGIN_VERSION
#define PLUGIN_VERSION 1
#endif
const int qemu_plugin_version = PLUGIN_VERSION;

enum { LOADS_AND_STORES = 3 };

static uint64_t digest;
static uint64_t events;

/* Each step is one to one, so traces that differ in one event differ in their digests. */
static void record(uint64_t address) {
    digest = ((digest << 5 | digest >> 59) ^ address) * UINT64_C(0x9E3779B97F4A7C15);
    events++;
}

static void on_execution(unsigned cpu, void *address) {
    (void)cpu;
    record((uintptr_t)address);
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data) {
    (void)cpu, (void)kind, (void)data;
    record(address);
}

static void on_translation(uint64_t id, block *code) {
    (void)id;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the hook's only datum is a pointer. */
    void *const address = (void *)qemu_plugin_tb_vaddr(code);
    qemu_plugin_register_vcpu_tb_exec_cb(code, on_execution, 0, address);
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(code); i++) {
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(code, i), on_access, 0,
                                         LOADS_AND_STORES, NULL);
    }
}

static void on_end(uint64_t id, void *data) {
    (void)id, (void)data;
    (void)fprintf(stderr, "%" PRIu64 " events, digest %016" PRIx64 "\n", events, digest);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_atexit_cb(id, on_end, NULL);
    return 0;
}
