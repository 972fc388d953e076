// Puts headers, the mode's answers and the status on do, and checks tags. Registers drive do, and
// do_ready reaches no further than this module.
//
// Shares cannot be checked here. Their words go on to masked_verdict, marked `do_checked`. That has
// the registers which drive do, and gives a do_ready that is a register.
module lwc_output #(
    // Cycles from the taking of a beat to the mode's answer.
    parameter int LATENCY = 0,
    // Whether to take a word in every cycle, which needs a LATENCY of 0 and one more register.
    parameter bit BURSTS  = 1,
    parameter int SHARES  = 1
) (
    input logic clk,
    input logic rst,

    input api_pkg::route_t route,
    input logic [SHARES-1:0][31:0] literal,
    input logic [3:0] keep,
    input logic is_status,
    input logic is_taken,
    input logic [SHARES-1:0][31:0] answer,
    output logic accepts,

    output logic [SHARES-1:0][31:0] do_data,
    output logic do_valid,
    output logic do_last,
    output logic do_checked,
    input logic do_ready
);
  typedef struct packed {
    logic        is_valid;
    logic        is_last;
    logic [31:0] data;
  } offer_t;

  logic is_due;
  if (LATENCY == 0) begin : at_once
    assign is_due = is_taken && route.is_answered;
  end else begin : later
    logic [LATENCY-1:0] on_its_way;
    always_ff @(posedge clk)
      on_its_way <= rst ? '0 : LATENCY'({on_its_way, is_taken && route.is_answered});
    assign is_due = on_its_way[LATENCY-1];
  end

  // The held word is secret in the bytes that are not kept, and in all of them if it is checked.
  logic [SHARES-1:0][31:0] held;
  logic [3:0] held_keep;
  logic is_held, is_held_status, is_held_checked, moves_on;
  always_ff @(posedge clk) begin
    if (accepts) begin
      held_keep <= keep;
      is_held_status <= is_status;
      is_held_checked <= route.is_checked;
    end
    if (BURSTS ? accepts : !is_held)
      held <= (LATENCY == 0 ? route.is_literal : accepts) ? literal : answer;
    is_held <= !rst && (is_due || (is_taken && route.is_literal) || (is_held && !moves_on));
  end

  logic [SHARES-1:0][31:0] trimmed;
  for (genvar s = 0; s < SHARES; s++) begin : share
    assign trimmed[s] = api_pkg::reverse_bytes(api_pkg::kept(held[s], held_keep));
  end

  if (!BURSTS) begin : one_at_a_time
    always_ff @(posedge clk)
      accepts <= rst || (accepts ? !(is_taken && (route.is_literal || route.is_answered)) :
          is_held && moves_on);
  end

  if (SHARES > 1) begin : marking
    assign {do_valid, do_data} = {is_held, trimmed};
    assign {do_last, do_checked} = is_held ? {is_held_status, is_held_checked} : '0;
    assign moves_on = do_ready;
    if (BURSTS) begin : bursting
      assign accepts = do_ready;
    end
  end else begin : checking
    // At least one cycle lies between a tag's last word and the status, for the segment's tail.
    logic [1:0] differs;
    logic is_forged;
    always_ff @(posedge clk) begin
      differs <= !rst && is_held && is_held_checked ?
          {held[0][31:16] != 0, held[0][15:0] != 0} : '0;
      is_forged <= !rst &&
          (differs != 0 || (is_forged && !(is_held && is_held_status && moves_on)));
    end

    offer_t fresh, next, offered;
    logic [31:0] verdict;
    assign verdict = is_held_status && is_forged ? {api_pkg::FAILURE, 28'h0} : '0;
    assign fresh = {is_held && !is_held_checked, is_held_status, trimmed[0] | verdict};

    logic is_free;
    assign is_free = !do_valid || do_ready;

    if (BURSTS) begin : skidding
      offer_t skid;
      always_ff @(posedge clk) begin
        if (accepts) skid <= fresh;
        accepts <= rst || is_free || (accepts && !fresh.is_valid);
      end
      assign moves_on = accepts;
      assign next = accepts ? fresh : skid;
    end else begin : direct
      assign moves_on = is_free;
      assign next = fresh;
    end

    always_ff @(posedge clk) begin
      if (rst || (is_free && !next.is_valid)) offered <= '0;
      else if (is_free) offered <= next;
    end
    assign {do_valid, do_last, do_data} = offered;
    assign do_checked = 0;
  end
endmodule
