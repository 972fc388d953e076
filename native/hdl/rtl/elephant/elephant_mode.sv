// Elephant v2, over either permutation. Only the rounds are a block wide.
//
// A beat is answered two cycles after it is taken.
module elephant_mode #(
    parameter int BYTES = 20,
    parameter int NONCE_BYTES = 12,
    parameter int ROUNDS = 80,
    parameter int ROUNDS_PER_CYCLE = 1,
    parameter bit PIPELINED = 0,
    parameter int SHARES = 1,
    parameter int RW = 1
) (
    input logic clk,
    input logic rst,
    input api_pkg::beat_t beat,
    input logic [SHARES-1:0][31:0] beat_data,
    input logic decrypting,
    input logic accepts,
    output logic wants,
    output logic [SHARES-1:0][31:0] answer,

    input logic [RW-1:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready,
    input logic [7:0] spare,
    input logic has_spare,
    output logic takes_spare
);
  // A command reaches the masks `early`, and the engine `late`. Its randomness keeps pace with it.
  elephant_pkg::command_t early, late;
  logic [SHARES-1:0][7:0] early_data;
  logic [RW-1:0] early_random, late_random;
  always_ff @(posedge clk) {late, late_random, early_random} <= {early, early_random, rdi_data};

  // The masked rounds hold two blocks, so they keep the schedule of two permutations side by side.
  // Their two exchanges are also the first round of each.
  elephant_sequencer #(
      .BYTES(BYTES),
      .NONCE_BYTES(NONCE_BYTES),
      .CYCLES(SHARES > 1 ? 2 * (ROUNDS - 1) : ROUNDS / ROUNDS_PER_CYCLE),
      .PIPELINED(PIPELINED || SHARES > 1),
      .SHARES(SHARES)
  ) sequencer (
      .command(early),
      .command_data(early_data),
      .*
  );

  // Nothing but the expanded key outlives an operation, and it does not outlive a reset.
  // A `late` command may still bring a byte of it two cycles after the reset.
  logic was_reset, forget;
  always_ff @(posedge clk) {was_reset, forget} <= {rst, rst || was_reset};

  logic [SHARES-1:0][7:0] stream_in, stream_out, auth_in, auth_out;
  for (genvar s = 0; s < SHARES; s++) begin : share
    elephant_bytes #(
        .BYTES(BYTES),
        .NONCE_BYTES(NONCE_BYTES)
    ) bytes (
        .early_data(early_data[s]),
        .stream_in(stream_in[s]),
        .auth_in(auth_in[s]),
        .stream_out(stream_out[s]),
        .auth_out(auth_out[s]),
        .answer(answer[s]),
        .*
    );
  end

  elephant_engine #(
      .BYTES(BYTES),
      .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE),
      .PIPELINED(PIPELINED),
      .SHARES(SHARES),
      .RW(RW)
  ) engine (
      .clear(late.phase.idle),
      .step(late.step),
      .exchange(late.exchange),
      .run(late.run),
      .random(late_random),
      .*
  );
endmodule
