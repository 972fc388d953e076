// The 32-bit LWC Hardware API, for every mode. No path leads from one port to another.
//
//   pdi, sdi -> word -> parser -> beat -> the mode's answer -> output -> do
module lwc_interface #(
    parameter int NONCE_BYTES = 16,
    parameter int TAG_BYTES = 16,
    parameter bit HASHES = 1,
    parameter int SHARES = 1,
    // Of the mode's answers; see lwc_output.
    parameter int LATENCY = 0,
    parameter bit BURSTS = 1
) (
    input logic clk,
    input logic rst,

    input logic [SHARES-1:0][31:0] pdi_data,
    input logic pdi_valid,
    output logic pdi_ready,
    input logic [SHARES-1:0][31:0] sdi_data,
    input logic sdi_valid,
    output logic sdi_ready,
    output logic [SHARES-1:0][31:0] do_data,
    output logic do_valid,
    output logic do_last,
    output logic do_checked,
    input logic do_ready,

    // A beat with data is taken in a cycle in which the mode `wants` it and the output `accepts`.
    // One that closes an operation does not wait for the mode.
    output api_pkg::beat_t beat,
    output logic [SHARES-1:0][31:0] beat_data,
    output logic decrypting,
    output logic hashing,
    output logic accepts,
    input logic wants,
    input logic [SHARES-1:0][31:0] answer
);
  // pdi is read ahead, but never sdi, whose next word belongs to another key.
  logic [SHARES-1:0][31:0] word;
  logic has_word, reads_sdi, needs_word, consumes, discards, was_reset, advance, is_free;
  assign is_free = !has_word || (consumes && advance);
  assign pdi_ready = !reads_sdi && !was_reset && is_free;
  assign sdi_ready = reads_sdi && !has_word && needs_word;

  always_ff @(posedge clk) begin
    was_reset <= rst;
    if (is_free) word <= reads_sdi ? sdi_data : pdi_data;
    has_word <= !rst &&
        (is_free ? (reads_sdi ? sdi_valid && sdi_ready : pdi_valid && !was_reset) : !discards);
  end

  api_pkg::beat_t parsed_beat, next_beat;
  logic [SHARES-1:0][31:0] parsed_data, next_data;
  api_pkg::route_t parsed_route, next_route, route;
  logic is_closing;
  lwc_parser #(
      .NONCE_BYTES(NONCE_BYTES),
      .TAG_BYTES(TAG_BYTES),
      .HASHES(HASHES),
      .SHARES(SHARES)
  ) parser (
      .word_shares(word),
      .beat(parsed_beat),
      .beat_data(parsed_data),
      .route(parsed_route),
      .*
  );

  // Kept, or the mapper would bury this late signal deep in the logic that it steers.
  (* keep *) logic is_taken;
  assign is_taken = accepts && (!beat.has_data || wants);

  if (BURSTS) begin : direct
    assign {next_beat, next_data, next_route} = {parsed_beat, parsed_data, parsed_route};
    assign advance = is_taken;
    assign is_closing = beat.closes;
  end else begin : decoupled
    // A register that is filled only when it is empty halves the rate, but takes no LUT for its
    // data, and keeps the mode and the output out of the parser's paths.
    always_ff @(posedge clk) begin
      if (advance) {next_beat, next_data, next_route} <= {parsed_beat, parsed_data, parsed_route};
      advance <= advance ? !parsed_beat.has_data && !parsed_route.is_literal : is_taken;
      if (rst || (!advance && is_taken))
        {next_beat.has_data, next_beat.part, next_beat.closes, next_route} <= '0;
      if (rst) advance <= 1;
    end
    assign is_closing = beat.closes || next_beat.closes;
  end

  always_ff @(posedge clk) begin
    if (is_taken) {beat, beat_data, route} <= {next_beat, next_data, next_route};
    if (rst) {beat.has_data, beat.part, beat.closes, route} <= '0;
  end

  lwc_output #(
      .LATENCY(LATENCY),
      .BURSTS (BURSTS),
      .SHARES (SHARES)
  ) output_stage (
      .literal(beat_data),
      .keep(beat.keep),
      .is_status(beat.closes),
      .*
  );
endmodule
