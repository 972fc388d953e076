// Spongent-pi[160]. elephant_permutation describes the ports.
//
// The register holds the state with the coming round's counter already added. That addition then
// shares a LUT with the choice between `block` and the rounds.
module spongent160 #(
    parameter int ROUNDS_PER_CYCLE = 1
) (
    input logic clk,
    input logic clear,
    input logic load,
    input logic run,
    input logic [159:0] block,
    output logic [159:0] result
);
  localparam int BITS = constants_pkg::SPONGENT_BITS;
  localparam logic [63:0] SBOX = constants_pkg::SPONGENT_SBOX;
  localparam logic [6:0] FIRST_COUNT = constants_pkg::SPONGENT_FIRST_COUNTER;

  // Bit k of the S-box, as a truth table.
  function automatic logic [15:0] column(input int k);
    for (int value = 0; value < 16; value++) column[value] = SBOX[4*value+k];
  endfunction
  localparam logic [63:0] COLUMNS = {column(3), column(2), column(1), column(0)};

  // The S-boxes and the wiring.
  function automatic logic [BITS-1:0] substituted(input logic [BITS-1:0] bits);
    logic [15:0] truth;
    for (int k = 0; k < 4; k++) begin
      truth = COLUMNS[16*k+:16];
      for (int box = 0; box < BITS / 4; box++) substituted[k*BITS/4+box] = truth[bits[4*box+:4]];
    end
  endfunction

  logic [BITS-1:0] state;
  logic [6:0] count;  // The next that is to be added.

  for (genvar i = 0; i < ROUNDS_PER_CYCLE; i++) begin : round
    logic [BITS-1:0] from, to;
    // Left to itself, the mapper mixes S-boxes with their neighbours, and needs more LUTs.
    (* keep *) logic [BITS-1:0] boxed;
    if (i == 0) begin : first
      assign from = state;
    end else begin : later
      assign from = round[i-1].to;
    end
    assign boxed = substituted(from);
    assign to = boxed ^ spongent_pkg::at_both_ends(spongent_pkg::counted(count, i));
  end

  always_ff @(posedge clk) begin
    count <= load ? spongent_pkg::counted(FIRST_COUNT, 1) :
        spongent_pkg::counted(count, ROUNDS_PER_CYCLE);
    if (clear) state <= '0;
    else if (load || run)
      state <= load ? block ^ spongent_pkg::at_both_ends(FIRST_COUNT) :
          round[ROUNDS_PER_CYCLE-1].to;
  end

  localparam logic [6:0] SURPLUS_COUNT =
      spongent_pkg::counted(FIRST_COUNT, constants_pkg::SPONGENT_ROUNDS);
  assign result = state ^ spongent_pkg::at_both_ends(SURPLUS_COUNT);
endmodule
