// A core that misbehaves from the moment it is given the word FA017000 + n, in the way numbered n.
// One build then serves for every fault. faults.test.ts has the same list.
module LWC #(
    parameter int CIPHER = 0,
    parameter int ROUNDS_PER_CYCLE = 1,
    parameter int PIPELINED = 0,
    parameter int FOLDED = 0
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
  typedef enum logic [3:0] {
    NONE,
    LEAKS_WHILE_IDLE,
    HANGS,
    NEVER_MARKS_LAST,
    AWAITS_READY,
    CHANGES_ITS_OFFER,
    REPEATS_ITS_STATUS,
    IS_SLOW_TO_FAIL,
    MISSES_SHORT_RESETS
  } fault_t;

  // It outlasts a reset, as a real fault would.
  fault_t fault = NONE;
  logic was_reset = 0, has_waited;
  always_ff @(posedge clk) begin
    was_reset <= rst;
    has_waited <= valid && !(do_valid && do_ready);
    if (!rst && pdi_valid && pdi_data[31:4] == 28'hFA01700) fault <= fault_t'(pdi_data[3:0]);
  end

  logic [31:0] data;
  logic valid, last, withholds;
  assign withholds = fault == HANGS || (fault == AWAITS_READY && !do_ready) ||
      (fault == IS_SLOW_TO_FAIL && last && data[28] && !has_waited);

  sound_core #(CIPHER, ROUNDS_PER_CYCLE, PIPELINED, FOLDED) core (
      .rst(rst && (was_reset || fault != MISSES_SHORT_RESETS)),
      .do_data(data),
      .do_valid(valid),
      .do_last(last),
      .do_ready(do_ready && !withholds && !(fault == REPEATS_ITS_STATUS && last)),
      .*
  );

  assign do_valid = valid && !withholds;
  assign do_last = do_valid && last && fault != NEVER_MARKS_LAST;
  assign do_data = do_valid ? data ^ 32'(fault == CHANGES_ITS_OFFER && !do_ready) :
      32'(fault == LEAKS_WHILE_IDLE);
endmodule
