// Gathers two words of rdi for gadgets that fire in every second cycle at most. The first is fetched
// ahead. The gadgets fire in the cycle after the second comes, so no port has to enable them.
module random_pair #(
    parameter int RW = 64
) (
    input logic clk,
    input logic clear,
    input logic [RW-1:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready,

    input logic requests,  // The gadgets' operands will be ready in two cycles, and will then wait.
    output logic will_fire,
    output logic fires,  // `random` is fresh in this cycle, and is never given again.
    output logic [2*RW-1:0] random
);
  logic has_first, is_requested;
  assign rdi_ready = !has_first || is_requested;
  assign will_fire = has_first && is_requested && rdi_valid;

  always_ff @(posedge clk) begin
    if (!has_first) random[RW-1:0] <= rdi_data;
    random[2*RW-1:RW] <= rdi_data;
    has_first <= has_first ? !will_fire : rdi_valid;
    is_requested <= requests || (is_requested && !will_fire);
    fires <= will_fire;
    if (clear) {has_first, is_requested, fires} <= '0;
  end
endmodule
