// What registered_ports.sv is to a plain core. For timing alone: the delay breaks the handshakes.
module registered_masked_ports #(
    parameter  int CIPHER = 0,
    parameter  int FOLDED = 0,
    localparam int RW     = masked_pkg::random_bits(CIPHER, FOLDED)
) (
    input  logic          clk,
    input  logic          rst,
    input  logic [  63:0] pdi_data,
    input  logic          pdi_valid,
    output logic          pdi_ready,
    input  logic [  63:0] sdi_data,
    input  logic          sdi_valid,
    output logic          sdi_ready,
    input  logic [RW-1:0] rdi_data,
    input  logic          rdi_valid,
    output logic          rdi_ready,
    output logic [  63:0] do_data,
    output logic          do_valid,
    output logic          do_last,
    input  logic          do_ready
);
  logic core_rst;
  logic [63:0] core_pdi_data, core_sdi_data, core_do_data;
  logic [RW-1:0] core_rdi_data;
  logic core_pdi_valid, core_sdi_valid, core_rdi_valid, core_do_valid;
  logic core_pdi_ready, core_sdi_ready, core_rdi_ready, core_do_ready;
  logic core_do_last;

  always_ff @(posedge clk) begin
    core_rst <= rst;
    core_pdi_data <= pdi_data;
    core_pdi_valid <= pdi_valid;
    core_sdi_data <= sdi_data;
    core_sdi_valid <= sdi_valid;
    core_rdi_data <= rdi_data;
    core_rdi_valid <= rdi_valid;
    core_do_ready <= do_ready;

    pdi_ready <= core_pdi_ready;
    sdi_ready <= core_sdi_ready;
    rdi_ready <= core_rdi_ready;
    do_data <= core_do_data;
    do_valid <= core_do_valid;
    do_last <= core_do_last;
  end

  LWC_SCA #(
      .CIPHER(CIPHER),
      .FOLDED(FOLDED)
  ) masked (
      .clk(clk),
      .rst(core_rst),
      .pdi_data(core_pdi_data),
      .pdi_valid(core_pdi_valid),
      .pdi_ready(core_pdi_ready),
      .sdi_data(core_sdi_data),
      .sdi_valid(core_sdi_valid),
      .sdi_ready(core_sdi_ready),
      .rdi_data(core_rdi_data),
      .rdi_valid(core_rdi_valid),
      .rdi_ready(core_rdi_ready),
      .do_data(core_do_data),
      .do_valid(core_do_valid),
      .do_last(core_do_last),
      .do_ready(core_do_ready)
  );
endmodule
