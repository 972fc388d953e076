// Xoodoo's round constants, from a register. It rests at the first round.
module xoodoo_counter (
    input logic clk,
    input logic clear,
    input logic advance,
    output logic [127:0] iota,
    output logic is_final
);
  localparam int ROUNDS = constants_pkg::XOODOO_ROUNDS;
  localparam logic [10*ROUNDS-1:0] CONSTANTS = constants_pkg::XOODOO_ROUND_CONSTANTS;

  logic [ROUNDS-1:0] round, next_round;
  logic [9:0] constant, next_constant;
  assign next_round = {round[ROUNDS-2:0], round[ROUNDS-1]};
  always_comb begin
    next_constant = '0;
    for (int i = 0; i < ROUNDS; i++) if (next_round[i]) next_constant |= CONSTANTS[10*i+:10];
  end

  always_ff @(posedge clk) begin
    if (clear) begin
      round <= 1;
      constant <= CONSTANTS[9:0];
    end else if (advance) begin
      round <= next_round;
      constant <= next_constant;
    end
  end

  assign iota = 128'(constant);
  assign is_final = round[ROUNDS-1];
endmodule
