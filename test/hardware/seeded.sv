// A masked core with Trivium, behind the ports that the bench knows. rdi carries only seeds: the
// first soon after a reset, and another every 512 cycles.
module seeded #(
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
    input logic [159:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready,
    output logic [63:0] do_data,
    output logic do_valid,
    output logic do_last,
    input logic do_ready
);
  logic [8:0] cycle;
  assign rdi_ready = cycle == 8;
  always_ff @(posedge clk) cycle <= rst ? '0 : cycle + 9'(!rdi_ready || rdi_valid);

  with_trivium #(CIPHER, FOLDED) fed (
      .key(rdi_data[79:0]),
      .iv(rdi_data[159:80]),
      .seed_valid(rdi_valid && rdi_ready),
      .*
  );
endmodule
