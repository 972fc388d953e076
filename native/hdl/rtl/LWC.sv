// Dumbo, Delirium or Xoodyak behind the 32-bit LWC Hardware API. See docs/hardware.md.
//
// Decryption gives out plaintext before the tag is checked. Hold it back until the status word.
module LWC #(
    parameter int CIPHER = 0,  // 0 Dumbo, 1 Delirium, 2 Xoodyak
    parameter int ROUNDS_PER_CYCLE = 1,  // Elephant: a divisor of the number of rounds.
    parameter int PIPELINED = 0,  // Elephant: one permutation encrypts while another authenticates.
    parameter int FOLDED = 0  // Xoodyak: one plane a cycle.
) (
    input logic clk,
    input logic rst,
    input logic [31:0] pdi_data,
    input logic pdi_valid,
    output logic pdi_ready,
    input logic [31:0] sdi_data,
    input logic sdi_valid,
    output logic sdi_ready,
    output logic [31:0] do_data,
    output logic do_valid,
    output logic do_last,
    input logic do_ready
);
  localparam bit IS_DUMBO = CIPHER == 0, IS_XOODYAK = CIPHER == 2;
  localparam int NONCE_BYTES = IS_XOODYAK ? constants_pkg::XOODYAK_NONCE_BYTES :
      IS_DUMBO ? constants_pkg::DUMBO_NONCE_BYTES : constants_pkg::DELIRIUM_NONCE_BYTES;
  localparam int TAG_BYTES = IS_XOODYAK ? constants_pkg::XOODYAK_TAG_BYTES :
      IS_DUMBO ? constants_pkg::DUMBO_TAG_BYTES : constants_pkg::DELIRIUM_TAG_BYTES;
  localparam int ELEPHANT_ROUNDS =
      IS_DUMBO ? constants_pkg::SPONGENT_ROUNDS : constants_pkg::KECCAK_ROUNDS;

  localparam bit IS_SUPPORTED = IS_XOODYAK ? ROUNDS_PER_CYCLE == 1 && PIPELINED == 0 :
      (IS_DUMBO || CIPHER == 1) && FOLDED == 0 && ROUNDS_PER_CYCLE >= 1 &&
      ROUNDS_PER_CYCLE < ELEPHANT_ROUNDS && ELEPHANT_ROUNDS % ROUNDS_PER_CYCLE == 0;
  if (!IS_SUPPORTED) begin : unsupported
    $error("LWC has no core with these parameters. The comments on them say what they may be.");
  end

  api_pkg::beat_t beat;
  logic decrypting, hashing, accepts, wants;
  logic [31:0] answer;

  lwc_interface #(
      .NONCE_BYTES(NONCE_BYTES),
      .TAG_BYTES(TAG_BYTES),
      .HASHES(IS_XOODYAK),
      .LATENCY(IS_XOODYAK ? 0 : 2),
      .BURSTS(IS_XOODYAK && FOLDED == 0)
  ) api (
      .*
  );

  if (IS_XOODYAK) begin : xoodyak
    xoodyak_mode #(.FOLDED(FOLDED != 0)) mode (.*);
  end else begin : elephant
    logic unused_hashing;
    assign unused_hashing = hashing;
    elephant_mode #(
        .BYTES(IS_DUMBO ? constants_pkg::DUMBO_BLOCK_BYTES : constants_pkg::DELIRIUM_BLOCK_BYTES),
        .NONCE_BYTES(NONCE_BYTES),
        .ROUNDS(ELEPHANT_ROUNDS),
        .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE),
        .PIPELINED(PIPELINED != 0)
    ) mode (
        .*
    );
  end
endmodule
