// Masks, encrypts and sums bytes as they pass in and out of the engine. All of that is linear, so
// each share has a copy of this module, and nothing else in common with the other.
module elephant_bytes #(
    parameter int BYTES = 20,
    parameter int NONCE_BYTES = 12
) (
    input logic clk,
    input logic forget,
    input elephant_pkg::command_t early,
    input elephant_pkg::command_t late,
    input logic [7:0] early_data,
    input logic [7:0] spare,

    output logic [7:0] stream_in,
    output logic [7:0] auth_in,
    input logic [7:0] stream_out,
    input logic [7:0] auth_out,
    output logic [31:0] answer
);
  logic unused_fields;  // Each stage reads only its own.
  assign unused_fields = ^late;

  logic [7:0] stream_mask, auth_mask, answer_mask;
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
  logic [7:0] late_data, late_auth_mask, late_answer_mask;
  always_ff @(posedge clk) begin
    if (early.phase.idle) nonce <= '0;
    else if (early.step && early.in_nonce)
      nonce <= {early.phase.first ? early_data : nonce[7:0], nonce[8*NONCE_BYTES-1:8]};
    late_data <= early_data;
    stream_in <= stream_mask ^ (early.in_nonce ? nonce[7:0] : '0);
    late_auth_mask <= auth_mask;
    late_answer_mask <= answer_mask;
  end

  // A block's mask joins the sum as the block goes in, so its result needs none when it comes out.
  logic [8*BYTES-1:0] sum;
  logic [7:0] answered, summed;
  logic [23:0] gathered;
  assign answered = late_data ^ late_answer_mask ^ (late.phase.tag ? auth_out : stream_out);
  assign summed = sum[7:0] ^ late_auth_mask ^ (late.collects ? auth_out : '0) ^
      (late.phase.first ? late_data : '0);
  assign auth_in = (late_data ^ (late.encrypts ? late_answer_mask ^ stream_out : '0)) ^
      (late_auth_mask ^ (late.phase.finish ? sum[7:0] ^ auth_out : '0));
  assign answer = {answered, gathered};

  always_ff @(posedge clk) begin
    if (late.step) sum <= {summed, sum[8*BYTES-1:8]};
    for (int i = 0; i < 3; i++) if (late.lane[i]) gathered[8*i+:8] <= answered;
    if (late.phase.idle) {sum, gathered} <= '0;
  end
endmodule
