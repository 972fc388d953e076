// ROUNDS_PER_CYCLE rounds of Spongent-pi[160], with their counter.
module spongent_rounds #(
    parameter int ROUNDS_PER_CYCLE = 1
) (
    input logic clk,
    input logic restart,  // Otherwise every cycle moves on to the next rounds.
    input logic [constants_pkg::SPONGENT_BITS-1:0] state,
    output logic [constants_pkg::SPONGENT_BITS-1:0] next
);
  localparam int BITS = constants_pkg::SPONGENT_BITS;
  localparam logic [63:0] SBOX = constants_pkg::SPONGENT_SBOX;

  // Bit k of the S-box, as a truth table.
  function automatic logic [15:0] column(input int k);
    for (int value = 0; value < 16; value++) column[value] = SBOX[4*value+k];
  endfunction
  localparam logic [63:0] COLUMNS = {column(3), column(2), column(1), column(0)};

  function automatic logic [BITS-1:0] round(input logic [BITS-1:0] bits, input logic [6:0] count);
    logic [BITS-1:0] added;
    logic [15:0] truth;
    added = bits;
    for (int k = 0; k < 7; k++) begin
      added[k] ^= count[k];
      added[BITS-1-k] ^= count[k];
    end
    for (int k = 0; k < 4; k++) begin
      truth = COLUMNS[16*k+:16];
      for (int box = 0; box < BITS / 4; box++) round[k*BITS/4+box] = truth[added[4*box+:4]];
    end
  endfunction

  logic [6:0] counter, next_counter;
  always_comb begin
    next = state;
    next_counter = counter;
    for (int i = 0; i < ROUNDS_PER_CYCLE; i++) begin
      next = round(next, next_counter);
      next_counter = {next_counter[5:0], next_counter[6] ^ next_counter[5]};
    end
  end

  always_ff @(posedge clk) counter <= restart ? constants_pkg::SPONGENT_FIRST_COUNTER : next_counter;
endmodule
