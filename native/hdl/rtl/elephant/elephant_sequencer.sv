// The steps of Elephant v2, as one command in each cycle. It sees no state, and so runs ahead of
// the masks by one cycle and of the engine by two: no stall has to reach a whole block at once.
module elephant_sequencer #(
    parameter int BYTES = 20,
    parameter int NONCE_BYTES = 12,
    parameter int CYCLES = 80,
    parameter bit PIPELINED = 0
) (
    input logic clk,
    input logic rst,
    input api_pkg::beat_t beat,
    input logic decrypting,
    input logic accepts,
    output logic wants,
    output elephant_pkg::command_t command
);
  elephant_pkg::phase_t phase, following;
  // A pass is `reading` beats, or `filling` its block with zeros, or over.
  logic reading, filling, is_over;
  logic [BYTES-1:0] position;  // One-hot, as is `lane`.
  logic [3:0] lane;
  logic in_nonce, is_padded;
  logic is_spent;  // The beat's padding has been read, but the beat is not yet taken.

  logic reads, step, at_padding, ends_input;
  assign reads = reading && (lane[3] ? accepts : beat.has_data);
  assign step = reads || filling;
  assign at_padding = (lane & ~beat.keep) != 0;
  assign ends_input = at_padding || (phase.key && position[api_pkg::KEY_BYTES-1]);
  assign wants = is_spent || (reading && lane[3]) || (phase.idle && beat.closes);

  logic grant, collects, exchange, run;
  elephant_scheduler #(
      .CYCLES(CYCLES),
      .PIPELINED(PIPELINED)
  ) scheduler (
      .clear(phase.idle),
      .request(is_over && !is_spent),
      .has_auth_job(phase.key || phase.associated || phase.text || phase.finish),
      .has_stream_job(phase.prime || phase.prime_again || (phase.text && !is_padded)),
      .*
  );

  // An operation that closes still runs its pass to the end, since that turns the key's ring.
  logic leaves, advances;
  assign leaves = beat.closes && !(phase.key || phase.key_wait);
  assign advances = grant || phase.idle;
  always_comb begin
    following.idle = phase.expand || (phase.idle && !beat.part.key && !beat.part.nonce);
    following.key = phase.idle && beat.part.key;
    following.key_wait = PIPELINED && phase.key;
    following.expand = PIPELINED ? phase.key_wait : phase.key;
    following.first = phase.idle && beat.part.nonce;
    following.associated = (phase.first || phase.associated) && !is_padded;
    following.rewind = phase.associated && is_padded;
    following.prime = phase.rewind || (phase.first && is_padded);
    following.prime_again = phase.prime;
    following.text = phase.prime_again || (phase.text && !is_padded);
    following.text_wait = PIPELINED && phase.text && is_padded;
    following.finish = PIPELINED ? phase.text_wait : phase.text && is_padded;
    following.finish_wait = PIPELINED && phase.finish;
    following.tag = PIPELINED ? phase.finish_wait : phase.finish;
    if (leaves) begin
      following = '0;
      following.idle = 1;
    end
  end

  logic will_read;
  assign will_read = following.key || following.first || following.associated || following.text ||
      following.tag;

  always_ff @(posedge clk) begin
    if (reading && beat.closes) {reading, filling} <= 2'b01;
    if (reads) begin
      lane <= {lane[2:0], lane[3]};
      if (ends_input) {reading, filling, is_padded} <= 3'b011;
      if (at_padding && !lane[3]) is_spent <= 1;
    end
    if (is_spent && accepts) begin
      is_spent <= 0;
      lane <= 1;
    end

    if (step) begin
      position <= {position[BYTES-2:0], position[BYTES-1]};
      in_nonce <= position[BYTES-1] || (in_nonce && !position[NONCE_BYTES-1]);
      if (position[BYTES-1]) {reading, filling, is_over} <= 3'b001;
    end
    if (advances) begin
      phase <= following;
      {reading, filling, is_over, is_padded} <= {will_read, !will_read && !following.idle, 2'b00};
    end
    if (phase.idle) begin
      {in_nonce, is_spent} <= 2'b10;
      position <= 1;
      lane <= 1;
    end

    if (rst) begin
      {phase, reading, filling, is_over, is_spent} <= '0;
      phase.idle <= 1;
    end
  end

  logic [7:0] data;
  always_comb begin
    data = '0;
    for (int i = 0; i < 4; i++) data |= {8{lane[i]}} & beat.data[8*i+:8];
  end

  always_ff @(posedge clk) begin
    command.phase <= phase;
    command.step <= step;
    command.is_first <= position[0];
    command.is_last <= position[BYTES-1];
    command.in_nonce <= in_nonce;
    command.collects <= collects;
    command.encrypts <= reading && phase.text && !decrypting && !at_padding;
    command.lane <= reads ? lane[2:0] : '0;
    command.data <= reading ? data : '0;
    command.exchange <= exchange;
    command.run <= run;
  end
endmodule
