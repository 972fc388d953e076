// Reads instructions and segments, and offers their contents as beats. docs/hardware.md says what
// becomes of malformed input. Only instructions and headers steer it, never data.
module lwc_parser #(
    parameter int NONCE_BYTES = 16,
    parameter int TAG_BYTES   = 16,
    parameter bit HASHES      = 1,
    parameter int SHARES      = 1
) (
    input logic clk,
    input logic rst,

    input logic [SHARES-1:0][31:0] word_shares,
    input logic has_word,
    output logic reads_sdi,
    output logic needs_word,
    output logic consumes,  // The word, if the beats `advance`. The next may follow at once.
    output logic discards,  // The word, after which the channel may change.

    // The next beat, which its register takes when the beats `advance`.
    output api_pkg::beat_t beat,
    output logic [SHARES-1:0][31:0] beat_data,
    output api_pkg::route_t route,
    input logic advance,
    input logic is_closing,  // The beat in that register closes an operation.

    // Steady from an operation's first beat until its last is taken.
    output logic decrypting,
    output logic hashing
);
  // Instructions and headers are not shared.
  api_pkg::header_t word;
  assign word = word_shares[0];

  // One-hot.
  struct packed {
    logic look;     // For an instruction or a header, which the decoder then reads.
    logic judge;
    logic obey;
    logic refuse;
    logic open;     // A segment.
    logic words;    // Its full words,
    logic tail;     // and then its last 1 to 3 bytes,
    logic no_tail;  // or none.
    logic report;   // The status.
  } at;

  // What must come next: one of these three.
  logic expects_instruction, expects_load;
  api_pkg::part_t expected;
  logic will_generate;  // The expected tag or digest is the core's own, and is not on pdi.
  logic skips_pdi, skips_sdi;  // Segments may be left over from a failure.
  logic has_key, has_failed;

  api_pkg::meaning_t meaning;
  lwc_decoder #(
      .NONCE_BYTES(NONCE_BYTES),
      .TAG_BYTES(TAG_BYTES),
      .HASHES(HASHES)
  ) decoder (
      .*
  );

  // The segment. `count` runs two ahead of its words, so that `is_counted` can be a register.
  api_pkg::part_t part;  // None, if the segment is dropped.
  logic generates, drops, ends_type, is_padded, ends_activation, is_counted;
  logic [2:0] tail_keep;
  logic [13:0] full_words, count;
  logic [15:0] own_length, length;
  assign own_length = hashing ? 16'(api_pkg::DIGEST_BYTES) : 16'(TAG_BYTES);
  assign length = will_generate ? own_length : word.length;

  logic may_skip, accepts_word, opens, leaves_word;
  assign accepts_word = generates || meaning.is_expected;
  assign opens = accepts_word || (may_skip && meaning.is_framed);

  logic has_full_word, has_tail, counts;
  assign has_full_word = at.words && (has_word || generates);
  assign has_tail = at.no_tail || (at.tail && has_word);
  assign counts = at.judge || (advance && (at.open || has_full_word));
  assign needs_word = !at.no_tail;
  assign consumes = !generates && (at.open || at.words || at.tail);
  assign discards = at.obey || (at.refuse && !leaves_word);

  always_ff @(posedge clk) begin
    if (at.look) begin
      generates <= will_generate;
      ends_type <= will_generate || word.ends_type;
      tail_keep <= {length[1:0] == 3, length[1], length[1:0] != 0};
      full_words <= length[15:2];
      // A damaged LOAD_KEY is no header: skipping by its length would land inside the key.
      may_skip <= reads_sdi ? expected.key || word.code != api_pkg::LOAD_KEY :
          expects_instruction && skips_pdi;
      ends_activation <= reads_sdi && !skips_sdi;
    end
    if (at.judge) begin
      part <= accepts_word ? expected : '0;
      drops <= !accepts_word;
      // Once the failure is out, such a word is looked at again: to be skipped, or to be obeyed.
      leaves_word <= meaning.is_stray && !reads_sdi;
    end
    is_padded <= ends_type && (part.associated || part.text);

    if (at.look) count <= '0;
    else if (counts) count <= count + 1;
    if (counts) is_counted <= count == full_words;
  end

  logic looks, is_past_words;
  assign looks = (has_word || will_generate) && !is_closing;
  assign is_past_words = (at.open || has_full_word) && is_counted;

  always_ff @(posedge clk) begin
    at.look <= (at.look && !looks) || at.obey || (at.refuse && reads_sdi) ||
        (advance && (at.report || (has_tail && !part.tag)));
    at.judge <= at.look && looks;
    at.obey <= at.judge && meaning.is_obeyed;
    at.refuse <= at.judge && !opens && !meaning.is_obeyed;
    at.open <= (at.judge && opens) || (at.open && !advance);
    if (advance) begin
      at.words <= (at.open || at.words) && !is_past_words;
      at.tail <= (is_past_words && tail_keep[0]) || (at.tail && !has_word);
      at.no_tail <= is_past_words && !tail_keep[0];
    end
    // Key instructions have no status. The operations that lack the key fail instead.
    at.report <= (at.refuse && !reads_sdi) || (advance ? has_tail && part.tag : at.report);
    if (rst) begin
      at <= '0;
      at.look <= 1;
    end
  end

  // One bit of the code is enough, once an instruction is known to be obeyed.
  logic is_for_key, hashes;
  assign is_for_key = word.code[2];
  assign hashes = HASHES && word.code[3];

  always_ff @(posedge clk) begin
    if (at.obey || at.refuse || (at.open && (ends_activation || (ends_type && !drops)))) begin
      expects_instruction <= !at.obey && (at.refuse || ends_activation || part.tag);
      expects_load <= at.obey && is_for_key && !reads_sdi;
      expected.key <= at.obey && reads_sdi;
      expected.nonce <= at.obey && !is_for_key && !hashes;
      expected.associated <= (at.obey && hashes) || part.nonce;
      expected.text <= part.associated && !hashing;
      expected.tag <= part.text || (part.associated && hashing);
      will_generate <= (part.text && !decrypting) || (part.associated && hashing);
    end
    if (at.obey) {hashing, decrypting} <= {hashes, word.code[0]};

    reads_sdi <= (at.obey && is_for_key) ||
        (reads_sdi && !at.refuse && !(advance && has_tail && ends_activation));
    has_key <= (has_key && !expects_load) || (at.open && part.key);
    has_failed <= at.refuse || (has_failed && !at.look);
    if (at.obey || at.refuse || at.open) begin
      if (reads_sdi) skips_sdi <= at.refuse && expects_load;
      else skips_pdi <= at.refuse || (at.open && drops && !word.is_last);
    end

    if (rst) begin
      expects_instruction <= 1;
      {expects_load, expected, will_generate, reads_sdi, has_key, skips_pdi, skips_sdi} <= '0;
    end
  end

  // Headers on do have no EOI. That of a text otherwise repeats the one that came in.
  api_pkg::header_t literal;
  always_comb begin
    literal = '0;
    if (at.report) begin
      literal.code = has_failed ? api_pkg::FAILURE : api_pkg::SUCCESS;
    end else begin
      if (generates) literal.code = hashing ? api_pkg::DIGEST : api_pkg::TAG;
      else literal.code = decrypting ? api_pkg::PLAINTEXT : api_pkg::CIPHERTEXT;
      literal.ends_type = ends_type;
      literal.is_last = generates || (decrypting && ends_type);
      if (generates) literal.length = own_length;
    end
  end

  logic [3:0] keep, of_data, of_header;
  logic [31:0] padding, inserted;
  assign keep = at.tail || at.no_tail ? {1'b0, tail_keep} : 4'hF;
  assign of_data = {4{at.words && !generates}} | (at.tail ? {1'b0, tail_keep} : 4'h0);
  assign of_header = {{3{at.open && !generates}}, 1'b0};
  always_comb begin
    padding = '0;
    for (int i = 0; i < 4; i++) padding[8*i] = !keep[i] && (i == 0 || keep[(i+3)%4]);
  end
  assign inserted = at.open || at.report ? api_pkg::reverse_bytes(literal) : padding;

  logic has_data;
  assign has_data = (has_full_word && !drops) || (has_tail && is_padded);

  assign beat.has_data = has_data;
  assign beat.part = has_data ? part : '0;
  assign beat.closes = at.report;
  assign beat.keep = keep;
  assign beat_data[0] = api_pkg::kept(api_pkg::reverse_bytes(word), of_data | of_header) | inserted;
  for (genvar s = 1; s < SHARES; s++) begin : share
    assign beat_data[s] = api_pkg::kept(api_pkg::reverse_bytes(word_shares[s]), of_data);
  end

  assign route.is_literal = at.report || (at.open && (part.text || generates));
  assign route.is_answered = (part.text || part.tag) && (has_full_word || (at.tail && has_word));
  assign route.is_checked = at.words && part.tag && !generates;
endmodule
