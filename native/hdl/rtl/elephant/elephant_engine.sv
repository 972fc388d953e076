// Permutes the blocks of two lanes, one for the keystream and one for authentication. Each has a
// shift register, which gives out a result as it takes in a block, while the rounds run.
//
// PIPELINED, each lane has a permutation, and an `exchange` swaps the two. Otherwise they share
// one, an `exchange` turns all three registers as a ring, and two in a row leave each result in
// the other lane's register. On two shares it is the same ring, but the rounds hold two blocks,
// so two exchanges leave each result in its own lane's register.
module elephant_engine #(
    parameter int BYTES = 20,
    parameter int ROUNDS_PER_CYCLE = 1,
    parameter bit PIPELINED = 0,
    parameter int SHARES = 1,
    parameter int RW = 1
) (
    input logic clk,
    input logic clear,
    input logic step,
    input logic exchange,
    input logic run,
    input logic [RW-1:0] random,
    input logic [SHARES-1:0][7:0] stream_in,
    input logic [SHARES-1:0][7:0] auth_in,
    output logic [SHARES-1:0][7:0] stream_out,
    output logic [SHARES-1:0][7:0] auth_out
);
  logic [SHARES-1:0][8*BYTES-1:0] stream, auth, permuted, next_stream, next_auth;

  if (SHARES == 1) begin : plain
    logic unused_random;
    assign unused_random = ^random;
    elephant_permutation #(
        .BYTES(BYTES),
        .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)
    ) permutation (
        .load (exchange),
        .block(auth),
        .result(permuted),
        .*
    );
  end else begin : masked
    masked_spongent160 permutation (
        .load (exchange),
        .block(auth),
        .result(permuted),
        .*
    );
  end

  if (PIPELINED) begin : side_by_side
    elephant_permutation #(
        .BYTES(BYTES),
        .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)
    ) stream_permutation (
        .load (exchange),
        .block(stream),
        .result(next_stream),
        .*
    );
    assign next_auth = permuted;
  end else begin : in_turn
    assign {next_stream, next_auth} = {permuted, stream};
  end

  localparam bit SWAPS_LANES = !PIPELINED && SHARES == 1;
  for (genvar s = 0; s < SHARES; s++) begin : share
    logic [8*BYTES-1:0] stream_bytes, auth_bytes;
    assign {stream[s], auth[s]} = {stream_bytes, auth_bytes};
    assign stream_out[s] = SWAPS_LANES ? auth_bytes[7:0] : stream_bytes[7:0];
    assign auth_out[s] = SWAPS_LANES ? stream_bytes[7:0] : auth_bytes[7:0];

    always_ff @(posedge clk) begin
      if (clear) {stream_bytes, auth_bytes} <= '0;
      else if (exchange) {stream_bytes, auth_bytes} <= {next_stream[s], next_auth[s]};
      else if (step) begin
        stream_bytes <= {stream_in[s], stream_bytes[8*BYTES-1:8]};
        auth_bytes   <= {auth_in[s], auth_bytes[8*BYTES-1:8]};
      end
    end
  end
endmodule
