/* The only part of the bench that sees the class which Verilator makes of a core. */
#include "model.h"

#include "Vcore.h"

/* tools/verilator.ts writes this for each design. */
std::vector<Signal> signals_of(const Vcore &core);

namespace {

class VerilatedCore final : public Model {
  public:
    Outputs cycle(const Inputs &inputs) override {
        core.clk = 0;
        core.rst = inputs.rst;
        core.pdi_valid = inputs.pdi_valid;
        core.pdi_data = inputs.pdi_data;
        core.sdi_valid = inputs.sdi_valid;
        core.sdi_data = inputs.sdi_data;
        core.do_ready = inputs.do_ready;
        core.eval();
        const Outputs outputs{core.pdi_ready != 0, core.sdi_ready != 0, core.do_valid != 0,
                              core.do_last != 0, core.do_data};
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
