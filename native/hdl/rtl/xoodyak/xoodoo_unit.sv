// The rounds of xoodoo_folded, in seven cycles each: the parity, three of theta and three of chi.
module xoodoo_unit (
    input logic clk,
    input logic clear,
    input logic starting,
    output logic finishing,

    input logic [127:0] head,
    input logic [127:0] middle,
    input logic [127:0] rear,
    output logic [127:0] entering,  // The next rear. At rest it is the head.

    output logic will_turn,  // The ring, in the next cycle.
    output logic passes,  // In this one its links do nothing, or else one of the rhos.
    output logic is_west,
    output logic is_east
);
  localparam int PARITY = 0, WEST = 3, EAST = 6;

  logic [EAST:0] step, next_step;
  logic is_final;
  logic [127:0] iota;
  xoodoo_counter counter (
      .advance(step[EAST]),
      .*
  );
  assign finishing = step[EAST] && is_final;
  assign next_step = {step[EAST-1:0], starting || (step[EAST] && !is_final)};
  assign will_turn = next_step[EAST:PARITY+1] != 0;
  assign {is_west, is_east} = {step[WEST], step[EAST]};

  // `parity` is zero when it is not needed, so it takes no select input. The same LUTs compute it.
  logic in_chi;
  logic [127:0] parity;
  (* keep *) logic [127:0] from_others;
  assign from_others = in_chi ? xoodoo_pkg::chi_effect(middle, rear) :
      step[PARITY] ? middle ^ rear : '0;
  assign entering = xoodoo_pkg::theta(head ^ (step[WEST] ? iota : '0), parity) ^ from_others;

  always_ff @(posedge clk) begin
    step   <= clear ? '0 : next_step;
    in_chi <= next_step[EAST:WEST+1] != 0;
    passes <= !next_step[WEST] && !next_step[EAST];
    if (step[PARITY]) parity <= entering;
    if (step[WEST] || clear) parity <= '0;
  end
endmodule
