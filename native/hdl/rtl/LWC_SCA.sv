// Dumbo or Xoodyak on two shares, behind the protected LWC Hardware API. See docs/hardware-masking.md.
//
// Decryption gives out plaintext before the tag is checked. Hold it back until the status word.
module LWC_SCA #(
    parameter int CIPHER = 0,  // 0 Dumbo, 2 Xoodyak
    parameter int FOLDED = 0,  // Xoodyak: one plane at a time.
    localparam int RW = masked_pkg::random_bits(CIPHER, FOLDED)
) (
    input logic clk,
    input logic rst,
    input logic [63:0] pdi_data,
    input logic pdi_valid,
    output logic pdi_ready,
    input logic [63:0] sdi_data,
    input logic sdi_valid,
    output logic sdi_ready,
    output logic [63:0] do_data,
    output logic do_valid,
    output logic do_last,
    input logic do_ready,
    input logic [RW-1:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready
);
  if (CIPHER != 0 && CIPHER != 2) begin : unsupported
    $error("LWC_SCA has no core with these parameters. The comments on them say what they may be.");
  end

  // Each word of rdi goes to one user alone: the tag's check, or else the key, or else the rounds.
  logic [31:0] tag_spare, key_spare;
  logic has_tag_spare, has_key_spare, takes_tag_spare, takes_key_spare;
  logic is_for_rounds, rounds_ready;
  always_ff @(posedge clk)
    is_for_rounds <= !rst && has_tag_spare && has_key_spare && !takes_tag_spare && !takes_key_spare;
  assign rdi_ready = !has_tag_spare || !has_key_spare || (is_for_rounds && rounds_ready);
  random_spare for_tag (
      .offered(rdi_data[31:0]),
      .is_offered(rdi_valid),
      .spare(tag_spare),
      .has_spare(has_tag_spare),
      .takes_spare(takes_tag_spare),
      .*
  );
  random_spare for_key (
      .offered(rdi_data[31:0]),
      .is_offered(rdi_valid && has_tag_spare),
      .spare(key_spare),
      .has_spare(has_key_spare),
      .takes_spare(takes_key_spare),
      .*
  );

  // The API has the share with the headers on top. Inside, that is share 0.
  function automatic logic [63:0] swapped(input logic [63:0] shares);
    swapped = {shares[31:0], shares[63:32]};
  endfunction

  logic [1:0][31:0] word, out;
  logic has_word, is_status, is_checked, takes_word;
  lwc_core #(
      .CIPHER(CIPHER),
      .FOLDED(FOLDED),
      .SHARES(2),
      .RW(RW)
  ) core (
      .pdi_data(swapped(pdi_data)),
      .sdi_data(swapped(sdi_data)),
      .do_data(word),
      .do_valid(has_word),
      .do_last(is_status),
      .do_checked(is_checked),
      .do_ready(takes_word),
      .rdi_valid(rdi_valid && is_for_rounds),
      .rdi_ready(rounds_ready),
      .spare(key_spare),
      .has_spare(has_key_spare),
      .takes_spare(takes_key_spare),
      .*
  );

  localparam int TAG_BYTES =
      CIPHER == 0 ? constants_pkg::DUMBO_TAG_BYTES : constants_pkg::XOODYAK_TAG_BYTES;
  masked_verdict #(
      .TAG_WORDS(TAG_BYTES / 4)
  ) tag_check (
      .spare(tag_spare),
      .has_spare(has_tag_spare),
      .takes_spare(takes_tag_spare),
      .do_data(out),
      .*
  );
  assign do_data = swapped(out);
endmodule
