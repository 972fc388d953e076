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
  // One share needs no randomness, and its tags are checked on the way out.
  logic unused_rdi_ready, unused_takes_spare, unused_do_checked;
  lwc_core #(
      .CIPHER(CIPHER),
      .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE),
      .PIPELINED(PIPELINED),
      .FOLDED(FOLDED)
  ) core (
      .do_checked(unused_do_checked),
      .rdi_data(1'b0),
      .rdi_valid(1'b1),
      .rdi_ready(unused_rdi_ready),
      .spare(32'h0),
      .has_spare(1'b1),
      .takes_spare(unused_takes_spare),
      .*
  );
endmodule
