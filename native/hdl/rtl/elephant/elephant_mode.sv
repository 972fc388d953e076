// Elephant v2, over either permutation. Only the rounds are a block wide. Masking, encrypting and
// summing are done on bytes, as they pass in and out of the engine.
//
// A beat is answered two cycles after it is taken.
module elephant_mode #(
    parameter int BYTES = 20,
    parameter int NONCE_BYTES = 12,
    parameter int ROUNDS = 80,
    parameter int ROUNDS_PER_CYCLE = 1,
    parameter bit PIPELINED = 0
) (
    input logic clk,
    input logic rst,
    input api_pkg::beat_t beat,
    input logic decrypting,
    input logic accepts,
    output logic wants,
    output logic [31:0] answer
);
  // A command reaches the masks `early`, and the engine `late`.
  elephant_pkg::command_t early, late;
  logic unused_fields;  // Each stage reads only its own.
  assign unused_fields = ^late;

  elephant_sequencer #(
      .BYTES(BYTES),
      .NONCE_BYTES(NONCE_BYTES),
      .CYCLES(ROUNDS / ROUNDS_PER_CYCLE),
      .PIPELINED(PIPELINED)
  ) sequencer (
      .command(early),
      .*
  );

  // Nothing but the expanded key outlives an operation, and it does not outlive a reset.
  // A `late` command may still bring a byte of it two cycles after the reset.
  logic was_reset, forget;
  always_ff @(posedge clk) {was_reset, forget} <= {rst, rst || was_reset};

  logic [7:0] stream_in, stream_out, auth_in, auth_out, stream_mask, auth_mask, answer_mask;
  elephant_masks #(
      .BYTES(BYTES)
  ) masks (
      .command(early),
      .expands(late.phase.expand),
      .expand_step(late.step),
      .expanded(auth_out),
      .*
  );

  logic [8*NONCE_BYTES-1:0] nonce;
  logic [7:0] late_auth_mask, late_answer_mask;
  always_ff @(posedge clk) begin
    if (early.phase.idle) nonce <= '0;
    else if (early.step && early.in_nonce)
      nonce <= {early.phase.first ? early.data : nonce[7:0], nonce[8*NONCE_BYTES-1:8]};
    late <= early;
    stream_in <= stream_mask ^ (early.in_nonce ? nonce[7:0] : '0);
    late_auth_mask <= auth_mask;
    late_answer_mask <= answer_mask;
  end

  elephant_engine #(
      .BYTES(BYTES),
      .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE),
      .PIPELINED(PIPELINED)
  ) engine (
      .clear(late.phase.idle),
      .step(late.step),
      .exchange(late.exchange),
      .run(late.run),
      .*
  );

  // A block's mask joins the sum as the block goes in, so its result needs none when it comes out.
  logic [8*BYTES-1:0] sum;
  logic [7:0] answered, summed;
  logic [23:0] gathered;
  assign answered = late.data ^ late_answer_mask ^ (late.phase.tag ? auth_out : stream_out);
  assign summed = sum[7:0] ^ late_auth_mask ^ (late.collects ? auth_out : '0) ^
      (late.phase.first ? late.data : '0);
  assign auth_in = (late.data ^ (late.encrypts ? late_answer_mask ^ stream_out : '0)) ^
      (late_auth_mask ^ (late.phase.finish ? sum[7:0] ^ auth_out : '0));
  assign answer = {answered, gathered};

  always_ff @(posedge clk) begin
    if (late.step) sum <= {summed, sum[8*BYTES-1:8]};
    for (int i = 0; i < 3; i++) if (late.lane[i]) gathered[8*i+:8] <= answered;
    if (late.phase.idle) {sum, gathered} <= '0;
  end
endmodule
