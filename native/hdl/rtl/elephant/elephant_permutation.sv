// A register that is permuted in place: `load` it, and `run` it in the very next cycles.
module elephant_permutation #(
    parameter int BYTES = 20,
    parameter int ROUNDS_PER_CYCLE = 1
) (
    input logic clk,
    input logic clear,
    input logic load,
    input logic run,
    input logic [8*BYTES-1:0] block,
    output logic [8*BYTES-1:0] state
);
  (* keep *) logic [8*BYTES-1:0] next;
  if (BYTES == constants_pkg::DELIRIUM_BLOCK_BYTES) begin : keccak
    keccak_rounds #(.ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)) rounds (.restart(load), .*);
  end else begin : spongent
    spongent_rounds #(.ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)) rounds (.restart(load), .*);
  end

  always_ff @(posedge clk) begin
    if (clear) state <= '0;
    else if (load || run) state <= load ? block : next;
  end
endmodule
