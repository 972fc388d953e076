/* The seam between the bench, which is compiled once, and a core, which is compiled often. */
#ifndef LWC_BENCH_MODEL_H
#define LWC_BENCH_MODEL_H

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

struct Inputs {
    bool rst;
    bool pdi_valid;
    bool sdi_valid;
    bool do_ready;
    uint32_t pdi_data;
    uint32_t sdi_data;
};

struct Outputs {
    bool pdi_ready;
    bool sdi_ready;
    bool do_valid;
    bool do_last;
    uint32_t do_data;
};

/* A register, or a wire that Verilator has kept. */
struct Signal {
    const char *name;
    const void *bytes;
    size_t size;
};

class Model {
  public:
    virtual ~Model() = default;
    /* One clock cycle. Returns the outputs as its rising edge finds them. */
    virtual Outputs cycle(const Inputs &inputs) = 0;
    virtual std::vector<Signal> signals() const = 0;
};

/* A core whose registers hold what Verilator's generator gives them. */
std::unique_ptr<Model> power_up();

#endif
