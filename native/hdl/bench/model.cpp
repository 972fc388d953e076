/* The only part of the bench that sees the class which Verilator makes of a core. */
#include "model.h"

#include <cstring>

#include "Vcore.h"

/* tools/verilator.ts writes this for each design. */
std::vector<Signal> signals_of(const Vcore &core);

namespace {

constexpr bool IS_MASKED = sizeof(Vcore::pdi_data) == sizeof(uint64_t);

[[maybe_unused]] uint64_t join(Shares shares) {
    return uint64_t{shares.upper} << 32 | shares.lower;
}

/* A template, so that a plain core need not have the ports of a masked one. */
template <typename Core> void drive_data(Core &core, const Inputs &inputs) {
    if constexpr (IS_MASKED) {
        static_assert(sizeof core.rdi_data <= sizeof inputs.rdi_data, "Widen RandomWord.");
        std::memcpy(&core.rdi_data, inputs.rdi_data.data(), sizeof core.rdi_data);
        core.rdi_valid = inputs.rdi_valid;
        core.pdi_data = join(inputs.pdi_data);
        core.sdi_data = join(inputs.sdi_data);
    } else {
        core.pdi_data = inputs.pdi_data.upper;
        core.sdi_data = inputs.sdi_data.upper;
    }
}

template <typename Core> Outputs outputs_of(const Core &core) {
    Outputs outputs{};
    outputs.pdi_ready = core.pdi_ready != 0;
    outputs.sdi_ready = core.sdi_ready != 0;
    outputs.do_valid = core.do_valid != 0;
    outputs.do_last = core.do_last != 0;
    if constexpr (IS_MASKED) {
        outputs.rdi_ready = core.rdi_ready != 0;
        outputs.do_data.upper = static_cast<uint32_t>(core.do_data >> 32);
        outputs.do_data.lower = static_cast<uint32_t>(core.do_data);
    } else {
        outputs.do_data.upper = core.do_data;
    }
    return outputs;
}

class VerilatedCore final : public Model {
  public:
    bool is_masked() const override {
        return IS_MASKED;
    }

    Outputs cycle(const Inputs &inputs) override {
        core.clk = 0;
        core.rst = inputs.rst;
        core.pdi_valid = inputs.pdi_valid;
        core.sdi_valid = inputs.sdi_valid;
        core.do_ready = inputs.do_ready;
        drive_data(core, inputs);
        core.eval();
        const Outputs outputs = outputs_of(core);
        core.clk = 1;
        core.eval();
        return outputs;
    }

    std::vector<Signal> signals() const override {
        return signals_of(core);
    }

  private:
    Vcore core;
};

} // namespace

std::unique_ptr<Model> power_up() {
    return std::make_unique<VerilatedCore>();
}
