// A register of one share, which stops glitches only if it stays where it is. The attributes forbid
// a tool to flatten it, and so to merge it with another or to move logic across it.
(* keep_hierarchy = "yes", dont_touch = "yes", syn_hier = "fixed" *)
module share_register #(
    parameter int WIDTH = 1
) (
    input logic clk,
    input logic clear,
    input logic enable,
    input logic [WIDTH-1:0] d,
    output logic [WIDTH-1:0] q
);
  always_ff @(posedge clk) begin
    if (clear) q <= '0;
    else if (enable) q <= d;
  end
endmodule
