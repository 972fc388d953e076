// A masked core that misbehaves after a header of n bytes of associated data, in the way numbered n.
// The XOR of its shares stays right. faults.test.ts has the same list.
module faulty_masked #(
    parameter int CIPHER = 0,
    parameter int FOLDED = 0
) (
    input logic clk,
    input logic rst,
    input logic [63:0] pdi_data,
    input logic pdi_valid,
    output logic pdi_ready,
    input logic [63:0] sdi_data,
    input logic sdi_valid,
    output logic sdi_ready,
    input logic [masked_pkg::random_bits(CIPHER, FOLDED)-1:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready,
    output logic [63:0] do_data,
    output logic do_valid,
    output logic do_last,
    input logic do_ready
);
  typedef enum logic [2:0] {
    NONE,
    MASKS_A_HEADER,
    MASKS_ITS_STATUS,
    LEAKS_WHILE_IDLE,
    CHANGES_ITS_SHARES
  } fault_t;

  fault_t fault;
  always_ff @(posedge clk) begin
    if (rst) fault <= NONE;
    else if (pdi_valid && pdi_data[63:60] == 4'h1 && pdi_data[31:0] == 0)
      fault <= fault_t'(pdi_data[34:32]);
  end

  logic [63:0] data;
  LWC_SCA #(CIPHER, FOLDED) sound (
      .do_data(data),
      .*
  );

  logic flips;
  assign flips = (fault == MASKS_A_HEADER && data == 64'h83000010_00000000) ||
      (fault == MASKS_ITS_STATUS && do_last) ||
      (fault == CHANGES_ITS_SHARES && data[31:0] != 0 && !do_ready);
  assign do_data = do_valid ? data ^ {2{32'(flips)}} : 64'(fault == LEAKS_WHILE_IDLE);
endmodule
