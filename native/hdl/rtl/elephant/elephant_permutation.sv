// Permutes a block: `load` it, and `run` for as many of the very next cycles as the rounds take.
// The result then stays until the next `load`, or until `clear` erases it.
module elephant_permutation #(
    parameter int BYTES = 20,
    parameter int ROUNDS_PER_CYCLE = 1
) (
    input logic clk,
    input logic clear,
    input logic load,
    input logic run,
    input logic [8*BYTES-1:0] block,
    output logic [8*BYTES-1:0] result
);
  if (BYTES == constants_pkg::DELIRIUM_BLOCK_BYTES) begin : delirium
    keccak200 #(.ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)) rounds (.*);
  end else begin : dumbo
    spongent160 #(.ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)) rounds (.*);
  end
endmodule
