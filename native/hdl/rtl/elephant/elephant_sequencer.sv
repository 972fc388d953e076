// The steps of Elephant v2, as one command in each cycle. It sees no state, and so runs ahead of
// the masks by one cycle and of the engine by two: no stall has to reach a whole block at once.
module elephant_sequencer #(
    parameter int BYTES = 20,
    parameter int NONCE_BYTES = 12,
    parameter int CYCLES = 80,
    parameter bit PIPELINED = 0,
    parameter int SHARES = 1
) (
    input logic clk,
    input logic rst,
    input api_pkg::beat_t beat,
    input logic [SHARES-1:0][31:0] beat_data,
    input logic decrypting,
    input logic accepts,
    output logic wants,
    output elephant_pkg::command_t command,
    output logic [SHARES-1:0][7:0] command_data,  // Secret.

    input  logic rdi_valid,
    output logic rdi_ready,
    input  logic has_spare,
    output logic takes_spare
);
  elephant_pkg::phase_t phase, following;
  // A pass is `reading` beats, or `filling` its block with zeros, or over.
  logic reading, filling, is_over;
  logic [BYTES-1:0] position;  // One-hot, as is `lane`.
  logic [3:0] lane;
  logic in_nonce, is_padded;
  logic is_spent;  // The beat's padding has been read, but the beat is not yet taken.
  logic is_ending;  // The byte is padding in a lane other than the first, or is the key's last.

  // The first pass gives the key new shares. An operation that `leaves` waits for no randomness,
  // since its erasure would wait too.
  logic leaves, may_step, reads, step, ends_input;
  assign may_step = has_spare || leaves;
  assign takes_spare = step && phase.first;
  assign reads = reading && may_step && (lane[3] ? accepts : beat.has_data);
  assign step = reads || (filling && may_step);
  assign ends_input = is_ending || !beat.keep[0];
  assign wants = is_spent || (reading && may_step && lane[3]);

  logic grant, collects, exchange, run;
  elephant_scheduler #(
      .CYCLES(CYCLES),
      .PIPELINED(PIPELINED),
      .INTERLEAVED(SHARES > 1)
  ) scheduler (
      .clear(phase.idle),
      .request(is_over && !is_spent),
      .has_auth_job(phase.key || phase.associated || phase.text || phase.finish),
      .has_stream_job(phase.prime || phase.prime_again || (phase.text && !is_padded)),
      .*
  );

  // An operation that closes still runs its pass to the end, since that turns the key's ring.
  // One that closes while a key is being expanded has failed before it began, and ends nothing.
  logic advances;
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
    if (leaves && !phase.idle) begin
      following = '0;
      following.idle = 1;
    end
  end

  logic will_read, will_fill;
  assign will_read = phase.idle ? beat.part.key || beat.part.nonce :
      !leaves && (phase.prime_again || (PIPELINED ? phase.finish_wait : phase.finish) ||
                  ((phase.first || phase.associated || phase.text) && !is_padded));
  assign will_fill = !phase.idle && !phase.expand && !leaves && !will_read;

  logic is_last;
  assign is_last = position[BYTES-1];

  always_ff @(posedge clk) begin
    leaves <= !phase.idle && (leaves || (beat.closes && !phase.key && !phase.key_wait));
    if (advances) phase <= following;
    reading <= advances ? will_read : reading && !leaves && !(reads && (ends_input || is_last));
    filling <= advances ? will_fill : (filling && !may_step) ||
        (reading && leaves) || (!is_last && (filling || (reads && ends_input)));
    is_over <= (step && is_last) || (is_over && !grant);
    is_padded <= !advances && (is_padded || (reads && ends_input));
    is_spent <= (reads && ends_input && !lane[3]) || (is_spent && !accepts);

    if (phase.idle || is_spent) begin
      lane <= 1;
      is_ending <= 0;
    end else if (reads) begin
      lane <= {lane[2:0], lane[3]};
      is_ending <= (lane[2:0] & ~beat.keep[3:1]) != 0 ||
          (phase.key && position[api_pkg::KEY_BYTES-2]);
    end

    if (phase.idle) begin
      position <= 1;
      in_nonce <= 1;
    end else if (step) begin
      position <= {position[BYTES-2:0], is_last};
      in_nonce <= is_last || (in_nonce && !position[NONCE_BYTES-1]);
    end

    if (rst) begin
      {phase, reading, filling, is_over, is_spent} <= '0;
      phase.idle <= 1;
    end
  end

  logic [SHARES-1:0][7:0] data;
  for (genvar s = 0; s < SHARES; s++) begin : share
    logic [31:0] word;
    logic [7:0] picked;
    assign word = beat_data[s];
    assign data[s] = picked;
    always_comb begin
      picked = '0;
      for (int i = 0; i < 4; i++) picked |= {8{lane[i]}} & word[8*i+:8];
    end
  end

  always_ff @(posedge clk) begin
    command.phase <= phase;
    command.step <= step;
    command.is_first <= position[0];
    command.is_last <= is_last;
    command.in_nonce <= in_nonce;
    command.collects <= collects;
    command.encrypts <= reading && phase.text && !decrypting && !ends_input;
    command.lane <= reads ? lane[2:0] : '0;
    command_data <= reading ? data : '0;
    command.exchange <= exchange;
    command.run <= run;
  end
endmodule
