// z = (a & b) ^ addend, one `enable` later: the domain-oriented gadget of Gross, Mangard and Korak.
// It is the only logic in which two shares meet, but for the verdict.
//
// A product across the shares is masked by `random` and registered before it joins the others.
// The caller must see to it that `random` is fresh, and that no register behind one share of a bit
// of `a` has the same mask as a register behind the other share of that bit of `b`, in the same
// cycle or the next.
module masked_and #(
    parameter int WIDTH = 1
) (
    input logic clk,
    input logic clear,
    input logic enable,
    input logic is_linear,  // `b` is zero in both shares, so z takes `addend`, and no randomness.
    input logic [1:0][WIDTH-1:0] a,
    input logic [1:0][WIDTH-1:0] b,
    input logic [1:0][WIDTH-1:0] addend,
    input logic [WIDTH-1:0] random,
    output logic [1:0][WIDTH-1:0] z
);
  logic [1:0][WIDTH-1:0] within_share, across_shares;
  masked_register #(
      .WIDTH(WIDTH)
  ) inner (
      .d((a & b) ^ addend),
      .q(within_share),
      .*
  );
  masked_register #(
      .WIDTH(WIDTH)
  ) crossed (
      .clear(clear || (enable && is_linear)),
      .d((a & {b[0], b[1]}) ^ {2{random}}),
      .q(across_shares),
      .*
  );
  assign z = within_share ^ across_shares;
endmodule
