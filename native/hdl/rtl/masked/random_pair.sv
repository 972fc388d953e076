// Gathers two words of rdi for gadgets that fire in every second cycle. It decides a cycle ahead,
// so that registers, and not a port, enable them.
module random_pair #(
    parameter int RW = 64
) (
    input logic clk,
    input logic clear,
    input logic [RW-1:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready,

    input logic will_need,
    output logic will_fire,
    output logic fires,  // `random` is fresh in this cycle, and is never given again.
    output logic [2*RW-1:0] random
);
  logic has_first, has_both, wants_first, will_have_both;
  assign wants_first = fires || !has_first;
  assign rdi_ready = fires || !has_both;
  assign will_have_both = !wants_first && (has_both || rdi_valid);
  assign will_fire = will_need && will_have_both;

  always_ff @(posedge clk) begin
    if (wants_first) random[RW-1:0] <= rdi_data;
    if (!has_both) random[2*RW-1:RW] <= rdi_data;
    has_first <= !wants_first || rdi_valid;
    has_both <= will_have_both;
    fires <= will_fire;
    if (clear) {has_first, has_both, fires} <= '0;
  end
endmodule
