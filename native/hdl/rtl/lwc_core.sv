// The interface and a mode, on one share for LWC or on two for LWC_SCA.
//
// Control is written once and sees no secret. Every secret is an array of shares, of which each
// has its own copy of the linear logic. Constants, headers and statuses go into share 0. Only the
// rounds differ, and the comparison of tags.
module lwc_core #(
    parameter int CIPHER = 0,
    parameter int ROUNDS_PER_CYCLE = 1,
    parameter int PIPELINED = 0,
    parameter int FOLDED = 0,
    parameter int SHARES = 1,
    parameter int RW = 1
) (
    input logic clk,
    input logic rst,
    input logic [SHARES-1:0][31:0] pdi_data,
    input logic pdi_valid,
    output logic pdi_ready,
    input logic [SHARES-1:0][31:0] sdi_data,
    input logic sdi_valid,
    output logic sdi_ready,
    output logic [SHARES-1:0][31:0] do_data,
    output logic do_valid,
    output logic do_last,
    output logic do_checked,
    input logic do_ready,

    // Randomness for the rounds,
    input logic [RW-1:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready,
    // and for the stored key, which gets new shares in every operation. See random_spare.
    input logic [31:0] spare,
    input logic has_spare,
    output logic takes_spare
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
  logic [SHARES-1:0][31:0] beat_data, answer;

  lwc_interface #(
      .NONCE_BYTES(NONCE_BYTES),
      .TAG_BYTES(TAG_BYTES),
      .HASHES(IS_XOODYAK),
      .SHARES(SHARES),
      .LATENCY(IS_XOODYAK ? 0 : 2),
      .BURSTS(IS_XOODYAK && FOLDED == 0)
  ) api (
      .*
  );

  if (IS_XOODYAK) begin : xoodyak
    xoodyak_mode #(
        .FOLDED(FOLDED != 0),
        .SHARES(SHARES),
        .RW(RW)
    ) mode (
        .*
    );
  end else begin : elephant
    logic unused_inputs;
    assign unused_inputs = ^{hashing, spare[31:8]};
    elephant_mode #(
        .BYTES(IS_DUMBO ? constants_pkg::DUMBO_BLOCK_BYTES : constants_pkg::DELIRIUM_BLOCK_BYTES),
        .NONCE_BYTES(NONCE_BYTES),
        .ROUNDS(ELEPHANT_ROUNDS),
        .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE),
        .PIPELINED(PIPELINED != 0),
        .SHARES(SHARES),
        .RW(RW)
    ) mode (
        .spare(spare[7:0]),
        .*
    );
  end
endmodule
