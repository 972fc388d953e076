// Times the engine between two passes: waits for the rounds, and exchanges blocks for results.
module elephant_scheduler #(
    parameter int CYCLES = 80,  // Of one permutation.
    parameter bit PIPELINED = 0
) (
    input logic clk,
    input logic clear,

    // A pass is over. The jobs say which of its blocks are worth permuting.
    input  logic request,
    input  logic has_auth_job,
    input  logic has_stream_job,
    input  logic is_padded,
    output logic grant,
    output logic collects,  // In the pass after a grant, an auth job's result comes out.

    output logic exchange,
    output logic run
);
  logic is_auth_running, starts;
  assign exchange = request && !run;

  if (PIPELINED) begin : side_by_side
    assign starts = has_auth_job || has_stream_job;
    assign grant = exchange;
    always_ff @(posedge clk) begin
      if (clear) {collects, is_auth_running} <= '0;
      else if (grant) {collects, is_auth_running} <= {is_auth_running, has_auth_job};
    end
  end else begin : in_turn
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
    count <= exchange ? (BITS + 1)'(2 ** BITS - CYCLES + 1) : count + 1;
    run   <= !clear && (exchange ? starts : run && !count[BITS] && !is_needless);
  end
endmodule
