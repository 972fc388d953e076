// A masked core that draws its randomness from Trivium, to measure the two together.
module with_trivium #(
    parameter int CIPHER = 0,
    parameter int FOLDED = 0
) (
    input  logic        clk,
    input  logic        rst,
    input  logic [79:0] key,
    input  logic [79:0] iv,
    input  logic        seed_valid,
    input  logic [63:0] pdi_data,
    input  logic        pdi_valid,
    output logic        pdi_ready,
    input  logic [63:0] sdi_data,
    input  logic        sdi_valid,
    output logic        sdi_ready,
    output logic [63:0] do_data,
    output logic        do_valid,
    output logic        do_last,
    input  logic        do_ready
);
  localparam int RW = masked_pkg::random_bits(CIPHER, FOLDED);

  logic [RW-1:0] rdi_data;
  logic rdi_valid, rdi_ready;

  trivium #(.BITS(RW)) generator (.*);

  LWC_SCA #(
      .CIPHER(CIPHER),
      .FOLDED(FOLDED)
  ) masked (
      .*
  );
endmodule
