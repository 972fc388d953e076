// Xoodoo's state as a ring of three planes, which pass one 128-bit unit. xoodyak_mode describes
// the ports.
//
//   head <- middle <- rear <- theta or chi of the head
//
// A round is a turn of the ring for theta, and one for chi, which gives the same result when it is
// done in place. At rest the ring holds the planes 1, 2 and 0, so in the last cycle of a turn the
// two that rho moves are on the links that have no other logic.
module xoodoo_folded #(
    parameter logic [383:0] FLIPPED = 0,
    parameter int SHARES = 1,
    parameter int RW = 1
) (
    input logic clk,
    input logic clear,

    output logic [SHARES-1:0][31:0] keystream,
    input logic write,
    input logic [SHARES-1:0][31:0] data,
    input logic [3:0] replace,

    input logic closing,
    output logic can_permute,
    input logic permute,
    input logic [383:0] flips,
    output logic finishing,

    input logic [RW-1:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready
);
  // The flips take a cycle of their own, since deciding them would otherwise set the clock.
  logic starting;
  logic [383:0] flipping;

  logic [SHARES-1:0][127:0] head, middle, rear, entering, next_middle;
  logic will_turn, passes, is_west, is_east;
  if (SHARES == 1) begin : plain
    logic unused;
    assign {unused, rdi_ready} = {^{next_middle, rdi_data, rdi_valid}, 1'b0};
    xoodoo_unit unit (.*);
  end else begin : masked
    masked_xoodoo_unit unit (.*);
  end

  // A word is read at the rear, and written by turning its lane alone. The words that a block
  // leaves out are then turned unchanged, which brings the ring back to rest.
  logic [11:0] turn;
  logic [3:0] lane, turning;
  logic is_at_rest, turns;
  assign turns = write || (closing && !turn[0]);
  assign can_permute = closing && is_at_rest;

  always_ff @(posedge clk) begin
    starting <= permute;
    flipping <= permute ? flips & FLIPPED : '0;
    turning <= {4{will_turn}} | (turns ? lane : '0);
    is_at_rest <= turn[0] && !write;
    if (turns) begin
      turn <= {turn[10:0], turn[11]};
      lane <= {lane[2:0], lane[3]};
    end

    if (clear) begin
      {starting, flipping, turning} <= '0;
      turn <= 1;
      lane <= 1;
    end
  end

  for (genvar s = 0; s < SHARES; s++) begin : share
    logic [383:0] ring, next, updated;
    assign {middle[s], head[s], rear[s]} = ring;

    (* keep *) logic [31:0] low_lanes, high_lanes;
    assign low_lanes = ({32{lane[0]}} & ring[31:0]) | ({32{lane[1]}} & ring[63:32]);
    assign high_lanes = ({32{lane[2]}} & ring[95:64]) | ({32{lane[3]}} & ring[127:96]);
    assign keystream[s] = low_lanes ^ high_lanes;

    // It is zero when it is not needed, and so takes no select input.
    logic [31:0] change;
    logic [255:0] linked;
    assign linked = {rear[s], middle[s]};
    assign next[127:0] = entering[s];
    assign next[383:128] = {{4{change}}, 128'h0} ^ ((linked & {256{passes}}) |
        (xoodoo_pkg::rho_west(linked) & {256{is_west}}) |
        (xoodoo_pkg::rho_east(linked) & {256{is_east}}));
    assign next_middle[s] = next[383:256];
    always_comb
      for (int i = 0; i < 12; i++)
        updated[32*i+:32] = turning[i%4] ? next[32*i+:32] : ring[32*i+:32];

    always_ff @(posedge clk) begin
      change <= write ? api_pkg::kept(keystream[s], replace) ^ data[s] : '0;
      ring   <= clear ? '0 : updated ^ (s == 0 ? flipping : '0);
    end
  end
endmodule
