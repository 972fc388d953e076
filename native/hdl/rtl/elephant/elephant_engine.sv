// Permutes the blocks of two lanes, one for the keystream and one for authentication. Each has a
// shift register, which gives out a result as it takes in a block, while the rounds run.
//
// PIPELINED, each lane has a permutation, and an `exchange` swaps the two. Otherwise they share
// one, an `exchange` turns all three registers as a ring, and two in a row leave each result in
// the other lane's register.
module elephant_engine #(
    parameter int BYTES = 20,
    parameter int ROUNDS_PER_CYCLE = 1,
    parameter bit PIPELINED = 0
) (
    input logic clk,
    input logic clear,
    input logic step,
    input logic exchange,
    input logic run,
    input logic [7:0] stream_in,
    input logic [7:0] auth_in,
    output logic [7:0] stream_out,
    output logic [7:0] auth_out
);
  logic [8*BYTES-1:0] stream, auth, permuted, next_stream, next_auth;

  elephant_permutation #(
      .BYTES(BYTES),
      .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)
  ) permutation (
      .load (exchange),
      .block(auth),
      .result(permuted),
      .*
  );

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
    assign {stream_out, auth_out} = {stream[7:0], auth[7:0]};
  end else begin : in_turn
    assign {next_stream, next_auth} = {permuted, stream};
    assign {stream_out, auth_out} = {auth[7:0], stream[7:0]};
  end

  always_ff @(posedge clk) begin
    if (clear) {stream, auth} <= '0;
    else if (exchange) {stream, auth} <= {next_stream, next_auth};
    else if (step) {stream, auth} <= {stream_in, stream[8*BYTES-1:8], auth_in, auth[8*BYTES-1:8]};
  end
endmodule
