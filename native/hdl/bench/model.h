/* The seam between the bench, which is compiled once, and a core, which is compiled often. */
#ifndef LWC_BENCH_MODEL_H
#define LWC_BENCH_MODEL_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

/* A word on pdi, sdi or do. A plain core has the upper share alone. */
struct Shares {
    uint32_t upper;
    uint32_t lower;
};

inline bool operator!=(Shares one, Shares other) {
    return one.upper != other.upper || one.lower != other.lower;
}

/* Enough for the widest rdi, from its lowest bits upwards. */
using RandomWord = std::array<uint32_t, 6>;

struct Inputs {
    bool rst;
    bool pdi_valid;
    bool sdi_valid;
    bool rdi_valid;
    bool do_ready;
    Shares pdi_data;
    Shares sdi_data;
    RandomWord rdi_data;
};

struct Outputs {
    bool pdi_ready;
    bool sdi_ready;
    bool rdi_ready;
    bool do_valid;
    bool do_last;
    Shares do_data;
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
    virtual bool is_masked() const = 0;
    /* One clock cycle. Returns the outputs as its rising edge finds them. */
    virtual Outputs cycle(const Inputs &inputs) = 0;
    virtual std::vector<Signal> signals() const = 0;
};

/* A core whose registers hold what Verilator's generator gives them. */
std::unique_ptr<Model> power_up();

#endif
