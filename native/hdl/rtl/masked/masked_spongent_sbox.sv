// Spongent's S-boxes on two shares, in two stages that hold a value each. Bit i of each wire belongs
// to box i.
//
// The software's circuit has its four ANDs in a row. Here the same number stand in two pairs:
//
//   first    p  = x1 x2 + x0              e = x3 (x1 + x2) + x1
//   second   y2 = x3 p + x1 + x2 + 1      w = (x0 + x1) e + x3
//            y0 = p + x1 + x3             v = e + x1 + x2 + x3
//   then     y1 = y0 + y2 + v             y3 = y2 + w
//
// No register is behind both operands of an AND, and each register takes one LUT of four inputs.
module masked_spongent_sbox #(
    parameter int BOXES = 40
) (
    input logic clk,
    input logic clear,
    input logic enable,
    input logic [4*BOXES-1:0] random,
    input logic [1:0][BOXES-1:0] x0,
    input logic [1:0][BOXES-1:0] x1,
    input logic [1:0][BOXES-1:0] x2,
    input logic [1:0][BOXES-1:0] x3,
    output logic [1:0][BOXES-1:0] y0,
    output logic [1:0][BOXES-1:0] y1,
    output logic [1:0][BOXES-1:0] y2,
    output logic [1:0][BOXES-1:0] y3
);
  localparam logic [2*BOXES-1:0] ONE = {{BOXES{1'b0}}, {BOXES{1'b1}}};

  logic is_linear;
  assign is_linear = 0;

  logic [1:0][BOXES-1:0] p, e, held_x1, held_x3, x0_x1, x1_x2;
  masked_and #(BOXES) gadget_p (.a(x1), .b(x2), .addend(x0), .random(random[0+:BOXES]), .z(p), .*);
  masked_and #(BOXES) gadget_e (
      .a(x3), .b(x1 ^ x2), .addend(x1), .random(random[BOXES+:BOXES]), .z(e), .*
  );
  masked_register #(BOXES) keeps_x1 (.d(x1), .q(held_x1), .*);
  masked_register #(BOXES) keeps_x3 (.d(x3), .q(held_x3), .*);
  masked_register #(BOXES) keeps_x0_x1 (.d(x0 ^ x1), .q(x0_x1), .*);
  masked_register #(BOXES) keeps_x1_x2 (.d(x1 ^ x2), .q(x1_x2), .*);

  logic [1:0][BOXES-1:0] w, v;
  masked_and #(BOXES) gadget_y2 (
      .a(held_x3), .b(p), .addend(x1_x2 ^ ONE), .random(random[2*BOXES+:BOXES]), .z(y2), .*
  );
  masked_and #(BOXES) gadget_w (
      .a(x0_x1), .b(e), .addend(held_x3), .random(random[3*BOXES+:BOXES]), .z(w), .*
  );
  masked_register #(BOXES) keeps_y0 (.d(p ^ held_x1 ^ held_x3), .q(y0), .*);
  masked_register #(BOXES) keeps_v (.d(e ^ x1_x2 ^ held_x3), .q(v), .*);

  assign y1 = y0 ^ y2 ^ v;
  assign y3 = y2 ^ w;
endmodule
