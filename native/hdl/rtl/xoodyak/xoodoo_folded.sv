// Xoodoo's state as a ring of three planes, which pass one 128-bit unit. xoodyak_mode describes
// the ports.
//
//   head <- middle <- rear <- theta or chi of the head
//
// A round takes seven cycles: the parity, a turn of the ring for theta, and one for chi, which
// gives the same result when it is done in place. At rest the ring holds the planes 1, 2 and 0, so
// in the last cycle of a turn the two that rho moves are on the links that have no other logic.
module xoodoo_folded #(
    parameter logic [383:0] FLIPPED = 0
) (
    input logic clk,
    input logic clear,

    output logic [31:0] keystream,
    input logic write,
    input logic [31:0] data,
    input logic [3:0] replace,

    input logic closing,
    output logic can_permute,
    input logic permute,
    input logic [383:0] flips,
    output logic finishing
);
  localparam int PARITY = 0, WEST = 3, EAST = 6;

  logic [EAST:0] step, next_step;
  logic is_final;
  // The flips take a cycle of their own, since deciding them would otherwise set the clock.
  logic starting;
  logic [383:0] flipping;
  logic [127:0] iota;
  xoodoo_counter counter (
      .advance(step[EAST]),
      .*
  );
  assign finishing = step[EAST] && is_final;
  assign next_step = {step[EAST-1:0], starting || (step[EAST] && !is_final)};

  // A word is read at the rear, and written by turning its lane alone. The words that a block
  // leaves out are then turned unchanged, which brings the ring back to rest.
  logic [11:0] turn;
  logic [3:0] lane, turning;
  logic is_at_rest, turns;
  assign turns = write || (closing && !turn[0]);
  assign can_permute = closing && is_at_rest;

  logic [127:0] head, middle, rear, parity;
  logic [31:0] change;
  (* keep *) logic [31:0] low_lanes, high_lanes;
  assign low_lanes = ({32{lane[0]}} & rear[31:0]) | ({32{lane[1]}} & rear[63:32]);
  assign high_lanes = ({32{lane[2]}} & rear[95:64]) | ({32{lane[3]}} & rear[127:96]);
  assign keystream = low_lanes ^ high_lanes;

  // `parity` and `change` are zero when they are not needed, so they take no select input. The
  // unit computes the parity too.
  logic in_chi, passes;
  logic [383:0] next, ring, updated;
  assign ring = {middle, head, rear};
  (* keep *) logic [127:0] from_others;
  assign from_others = in_chi ? xoodoo_pkg::chi_effect(middle, rear) :
      step[PARITY] ? middle ^ rear : '0;
  assign next[127:0] = xoodoo_pkg::theta(head ^ (step[WEST] ? iota : '0), parity) ^ from_others;
  assign next[383:128] = {{4{change}}, 128'h0} ^ (({rear, middle} & {256{passes}}) |
      (xoodoo_pkg::rho_west({rear, middle}) & {256{step[WEST]}}) |
      (xoodoo_pkg::rho_east({rear, middle}) & {256{step[EAST]}}));
  always_comb
    for (int i = 0; i < 12; i++) updated[32*i+:32] = turning[i%4] ? next[32*i+:32] : ring[32*i+:32];

  always_ff @(posedge clk) begin
    starting <= permute;
    flipping <= permute ? flips & FLIPPED : '0;
    step <= next_step;
    in_chi <= next_step[EAST:WEST+1] != 0;
    passes <= !next_step[WEST] && !next_step[EAST];
    turning <= {4{next_step[EAST:PARITY+1] != 0}} | (turns ? lane : '0);
    is_at_rest <= turn[0] && !write;
    if (turns) begin
      turn <= {turn[10:0], turn[11]};
      lane <= {lane[2:0], lane[3]};
    end
    change <= write ? api_pkg::kept(keystream, replace) ^ data : '0;
    if (step[PARITY]) parity <= next[127:0];
    if (step[WEST] || clear) parity <= '0;
    {middle, head, rear} <= updated ^ flipping;

    if (clear) begin
      {starting, flipping, step, turning, head, middle, rear} <= '0;
      turn <= 1;
      lane <= 1;
    end
  end
endmodule
