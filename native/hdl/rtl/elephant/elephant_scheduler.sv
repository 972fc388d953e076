// Times the engine between two passes: waits for the rounds, and exchanges blocks for results.
// Each cycle of either takes a word from rdi, which for a plain core is always valid.
module elephant_scheduler #(
    parameter int CYCLES = 80,  // Of `run`, for one permutation.
    parameter bit PIPELINED = 0,
    parameter bit INTERLEAVED = 0  // Pipelined, with an exchange for each of the two blocks.
) (
    input logic clk,
    input logic clear,

    // A pass is over. The jobs say which of its blocks are worth permuting.
    input  logic request,
    input  logic has_auth_job,
    input  logic has_stream_job,
    input  logic is_padded,
    input  logic leaves,  // No result is wanted any more.
    output logic grant,
    output logic collects,  // In the pass after a grant, an auth job's result comes out.

    output logic exchange,
    output logic run,
    input  logic rdi_valid,
    output logic rdi_ready
);
  logic is_running, is_auth_running, starts;
  assign rdi_ready = request || is_running;
  assign exchange = request && !is_running && rdi_valid;
  assign run = is_running && rdi_valid;

  if (PIPELINED) begin : side_by_side
    logic is_second, is_last;
    assign is_last = !INTERLEAVED || is_second;
    assign starts = is_last && (has_auth_job || has_stream_job);
    assign grant = (exchange && is_last) || (INTERLEAVED && request && leaves);
    always_ff @(posedge clk) begin
      is_second <= !clear && is_second != exchange;
      if (clear) {collects, is_auth_running} <= '0;
      else if (grant) {collects, is_auth_running} <= {is_auth_running, has_auth_job};
    end
  end else begin : in_turn
    logic unused_leaves;
    assign unused_leaves = leaves;
    assign starts = is_auth_running ? has_stream_job : has_auth_job;
    assign grant = exchange && is_auth_running;
    always_ff @(posedge clk) begin
      is_auth_running <= !clear && is_auth_running != exchange;
      if (clear) collects <= 0;
      else if (grant) collects <= has_auth_job;
    end
  end

  // Keystream is made before the text's end is known. What lies past the end is not waited for.
  logic is_needless;
  assign is_needless = is_padded && !is_auth_running;

  // Counts up to the carry, which falls in the last cycle.
  localparam int BITS = $clog2(CYCLES);
  logic [BITS:0] count;
  always_ff @(posedge clk) begin
    if (rdi_valid) count <= exchange ? (BITS + 1)'(2 ** BITS - CYCLES + 1) : count + 1;
    is_running <= !clear &&
        (exchange ? starts : is_running && !(count[BITS] && rdi_valid) && !is_needless);
  end
endmodule
