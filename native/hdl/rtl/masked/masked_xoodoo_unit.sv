// The rounds of xoodoo_folded on two shares. xoodoo_unit describes the ports.
//
// A round takes eleven cycles: the parity, its effect, three of theta, and two for each plane of
// chi. The gadgets hold what is added to the head, whether that is theta's effect or chi's.
module masked_xoodoo_unit (
    input logic clk,
    input logic clear,
    input logic starting,
    output logic finishing,

    input logic [1:0][127:0] head,
    input logic [1:0][127:0] middle,
    input logic [1:0][127:0] rear,
    input logic [1:0][127:0] next_middle,
    output logic [1:0][127:0] entering,

    output logic will_turn,
    output logic passes,
    output logic is_west,
    output logic is_east,

    input logic [63:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready
);
  localparam int PARITY = 0, EFFECT = 1, WEST = 4, EAST = 10;
  localparam logic [EAST:0] MULTIPLYING = 11'b010101 << WEST + 1;
  localparam logic [EAST:0] TURNING = ~MULTIPLYING & ~(11'b11 << PARITY);

  logic [EAST:0] step, waiting, moving, next_step;
  logic requests, will_fire, fires, is_final;
  logic [127:0] random, iota;
  // A spent word may stay on rdi through a pause, and its bits mask the next operands.
  random_pair #(
      .RW(64)
  ) pair (
      .rdi_data(rdi_valid ? rdi_data : '0),
      .*
  );
  xoodoo_counter counter (
      .advance(step[EAST]),
      .*
  );
  assign waiting = fires ? '0 : step & MULTIPLYING;
  assign moving = step & ~waiting;
  assign next_step = waiting | {moving[EAST-1:0], starting || (moving[EAST] && !is_final)};
  assign requests = (next_step & MULTIPLYING >> 1) != 0;
  assign will_turn = (next_step & TURNING) != 0;
  assign finishing = step[EAST] && is_final;
  assign {is_west, is_east} = {step[WEST], step[EAST]};

  logic enable, copies, drops, empties;
  always_ff @(posedge clk) begin
    step <= clear ? '0 : next_step;
    passes <= !next_step[WEST] && !next_step[EAST];
    enable <= will_fire || next_step[EFFECT];
    copies <= requests;
    drops <= clear || will_fire;
    empties <= clear || (next_step & MULTIPLYING << 1) != 0;
  end

  // The gadgets see copies of the middle and the rear, which are zero before and after each product.
  // The ring itself would show them both shares of a mask: theta adds the same to every plane, and
  // each turn makes one operand the other.
  logic [1:0][127:0] first, second;
  masked_register #(
      .WIDTH(256)
  ) operands (
      .clear(drops),
      .enable(copies),
      .d({next_middle[1], entering[1], next_middle[0], entering[0]}),
      .q({first[1], second[1], first[0], second[0]}),
      .*
  );

  logic [1:0][127:0] theta_effect, effect;
  masked_and #(
      .WIDTH(128)
  ) chi (
      .clear(empties),
      .is_linear(step[EFFECT]),
      .a({first[1], ~first[0]}),
      .b(second),
      .addend(theta_effect),
      .z(effect),
      .*
  );

  for (genvar s = 0; s < 2; s++) begin : share
    logic [127:0] parity;
    always_ff @(posedge clk) parity <= step[PARITY] ? head[s] ^ middle[s] ^ rear[s] : '0;
    assign theta_effect[s] = xoodoo_pkg::theta('0, parity);
    assign entering[s] = head[s] ^ effect[s] ^ (s == 0 && step[WEST] ? iota : '0);
  end
endmodule
