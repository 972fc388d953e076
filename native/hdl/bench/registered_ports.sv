// A core with a register on every port, so that a tool which times only paths between registers
// also times those at the ports. For timing alone: the delay breaks the handshakes.
module registered_ports #(
    parameter int CIPHER = 0,
    parameter int ROUNDS_PER_CYCLE = 1,
    parameter int PIPELINED = 0,
    parameter int FOLDED = 0
) (
    input  logic        clk,
    input  logic        rst,
    input  logic [31:0] pdi_data,
    input  logic        pdi_valid,
    output logic        pdi_ready,
    input  logic [31:0] sdi_data,
    input  logic        sdi_valid,
    output logic        sdi_ready,
    output logic [31:0] do_data,
    output logic        do_valid,
    output logic        do_last,
    input  logic        do_ready
);
  logic core_rst;
  logic [31:0] core_pdi_data, core_sdi_data, core_do_data;
  logic core_pdi_valid, core_sdi_valid, core_do_valid;
  logic core_pdi_ready, core_sdi_ready, core_do_ready;
  logic core_do_last;

  always_ff @(posedge clk) begin
    core_rst <= rst;
    core_pdi_data <= pdi_data;
    core_pdi_valid <= pdi_valid;
    core_sdi_data <= sdi_data;
    core_sdi_valid <= sdi_valid;
    core_do_ready <= do_ready;

    pdi_ready <= core_pdi_ready;
    sdi_ready <= core_sdi_ready;
    do_data <= core_do_data;
    do_valid <= core_do_valid;
    do_last <= core_do_last;
  end

  LWC #(
      .CIPHER(CIPHER),
      .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE),
      .PIPELINED(PIPELINED),
      .FOLDED(FOLDED)
  ) core (
      .clk(clk),
      .rst(core_rst),
      .pdi_data(core_pdi_data),
      .pdi_valid(core_pdi_valid),
      .pdi_ready(core_pdi_ready),
      .sdi_data(core_sdi_data),
      .sdi_valid(core_sdi_valid),
      .sdi_ready(core_sdi_ready),
      .do_data(core_do_data),
      .do_valid(core_do_valid),
      .do_last(core_do_last),
      .do_ready(core_do_ready)
  );
endmodule
