// The 32-bit LWC Hardware API, for every mode. No path leads from one port to another.
//
//   pdi, sdi -> word -> parser -> beat -> the mode's answer -> output -> do
module lwc_interface #(
    parameter int NONCE_BYTES = 16,
    parameter int TAG_BYTES = 16,
    parameter bit HASHES = 1,
    // Of the mode's answers; see lwc_output.
    parameter int LATENCY = 0,
    parameter bit BURSTS = 1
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
    input logic do_ready,

    // A beat is taken in a cycle in which the mode `wants` it and the output `accepts`.
    output api_pkg::beat_t beat,
    output logic decrypting,
    output logic hashing,
    output logic accepts,
    input logic wants,
    input logic [31:0] answer
);
  // pdi is read ahead, but never sdi, whose next word belongs to another key.
  logic [31:0] word;
  logic has_word, reads_sdi, needs_word, consumes, was_reset;
  assign pdi_ready = !reads_sdi && !was_reset && (!has_word || consumes);
  assign sdi_ready = reads_sdi && !has_word && needs_word;

  always_ff @(posedge clk) begin
    was_reset <= rst;
    if (!has_word || consumes) word <= reads_sdi ? sdi_data : pdi_data;
    has_word <= !rst &&
        ((pdi_valid && pdi_ready) || (sdi_valid && sdi_ready) || (has_word && !consumes));
  end

  api_pkg::beat_t next_beat;
  api_pkg::route_t route, next_route;
  logic is_drained, is_header, is_taken, has_room;
  assign is_taken = accepts && (is_header || wants);
  assign has_room = is_drained || is_taken;

  lwc_parser #(
      .NONCE_BYTES(NONCE_BYTES),
      .TAG_BYTES(TAG_BYTES),
      .HASHES(HASHES)
  ) parser (
      .beat (next_beat),
      .route(next_route),
      .*
  );

  always_ff @(posedge clk) begin
    if (has_room) begin
      beat <= next_beat;
      route <= next_route;
      is_header <= next_route.is_literal && !next_beat.closes;
      is_drained <= !next_route.is_literal && !next_beat.has_data;
    end
    if (rst) begin
      {beat.has_data, beat.part, beat.closes, route, is_header} <= '0;
      is_drained <= 1;
    end
  end

  lwc_output #(
      .LATENCY(LATENCY),
      .BURSTS (BURSTS)
  ) output_stage (
      .literal(beat.data),
      .keep(beat.keep),
      .is_status(beat.closes),
      .*
  );
endmodule
