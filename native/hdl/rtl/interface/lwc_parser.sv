// Reads instructions and segments, and offers their contents as beats. docs/hardware.md says what
// becomes of malformed input. Only instructions and headers steer it, never data.
module lwc_parser #(
    parameter int NONCE_BYTES = 16,
    parameter int TAG_BYTES   = 16,
    parameter bit HASHES      = 1
) (
    input logic clk,
    input logic rst,

    input api_pkg::header_t word,
    input logic has_word,
    output logic reads_sdi,
    output logic needs_word,
    output logic consumes,  // The word, if the beats `advance`. The next may take its place at once.
    output logic discards,  // The word, after which the channel may change.

    // The next beat, which its register takes when the beats `advance`.
    output api_pkg::beat_t beat,
    output api_pkg::route_t route,
    input logic advance,

    // Steady from an operation's first beat until its last is taken.
    output logic decrypting,
    output logic hashing
);
  // One-hot.
  struct packed {
    logic look;    // For an instruction or a header, which the decoder then reads.
    logic judge;
    logic obey;
    logic refuse;
    logic open;    // A segment.
    logic words;   // Its full words.
    logic tail;    // Its last 0 to 3 bytes.
    logic report;  // The status.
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
  api_pkg::part_t part;
  logic generates, drops, ends_type, is_counted;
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
  assign has_tail = at.tail && (has_word || !tail_keep[0]);
  assign counts = at.judge || (advance && (at.open || has_full_word));
  assign needs_word = !at.tail || tail_keep[0];
  assign consumes = !generates && (at.open || at.words || (at.tail && tail_keep[0]));
  assign discards = (at.obey && advance) || (at.refuse && !leaves_word);

  always_ff @(posedge clk) begin
    if (at.look) begin
      part <= expected;
      generates <= will_generate;
      ends_type <= will_generate || word.ends_type;
      tail_keep <= {length[1:0] == 3, length[1], length[1:0] != 0};
      full_words <= length[15:2];
      may_skip <= expected.key || (expects_instruction && skips_pdi) || (expects_load && skips_sdi);
    end
    if (at.judge) begin
      drops <= !accepts_word;
      // Once the failure is out, such a word is looked at again: to be skipped, or to be obeyed.
      leaves_word <= !expects_instruction && !reads_sdi &&
          (meaning.is_framed || meaning.is_instruction);
    end

    if (at.look) count <= '0;
    else if (counts) count <= count + 1;
    if (counts) is_counted <= count == full_words;
  end

  logic has_something, ends_operation;
  assign has_something = has_word || will_generate;
  assign ends_operation = part.tag;

  always_ff @(posedge clk) begin
    at.look <= (at.look && !has_something) || (at.refuse && reads_sdi) ||
        (advance && (at.obey || at.report || (has_tail && !ends_operation)));
    at.judge <= at.look && has_something;
    at.obey <= (at.judge && !generates && meaning.is_obeyed) || (at.obey && !advance);
    at.refuse <= at.judge && !opens && !meaning.is_obeyed;
    at.open <= (at.judge && opens) || (at.open && !advance);
    at.words <= advance ? (at.open && !is_counted) || (at.words && !(has_full_word && is_counted)) :
        at.words;
    at.tail <= advance ? ((at.open || has_full_word) && is_counted) || (at.tail && !has_tail) :
        at.tail;
    // Key instructions have no status. The operations that lack the key fail instead.
    at.report <= (at.refuse && !reads_sdi) || (advance ? has_tail && ends_operation : at.report);
    if (rst) begin
      at <= '0;
      at.look <= 1;
    end
  end

  // What is expected changes in the first cycle of `obey`, `refuse` or `open`.
  logic was_judged, obeys, activates, hashes, passes_part, ends_key;
  assign obeys = was_judged && at.obey;
  assign activates = obeys && expects_instruction && word.code[2];
  assign hashes = HASHES && word.code[3];
  assign passes_part = was_judged && at.open && (part.key || (ends_type && !drops));
  assign ends_key = advance && has_tail && part.key;

  always_ff @(posedge clk) begin
    was_judged <= at.judge;
    if (obeys || at.refuse || passes_part) begin
      expects_instruction <= at.refuse || part.key || part.tag;
      expects_load <= activates;
      expected.key <= at.obey && expects_load;
      expected.nonce <= at.obey && !word.code[2] && !hashes;
      expected.associated <= (at.obey && hashes) || (at.open && part.nonce);
      expected.text <= at.open && part.associated && !hashing;
      expected.tag <= at.open && (part.text || (part.associated && hashing));
      will_generate <= at.open && ((part.text && !decrypting) || (part.associated && hashing));
    end
    if (at.obey && advance) {hashing, decrypting} <= {hashes, word.code[0]};

    reads_sdi <= (at.obey && advance && word.code[2]) || (reads_sdi && !at.refuse && !ends_key);
    has_key <= (has_key && !expects_load) || (at.open && part.key && !drops);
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

  logic [3:0] keep, copied;
  logic [31:0] padding, inserted;
  assign keep = at.tail ? {1'b0, tail_keep} : 4'hF;
  assign copied = generates || at.report ? 4'h0 : keep & {3'b111, !at.open};
  always_comb begin
    padding = '0;
    for (int i = 0; i < 4; i++) padding[8*i] = !keep[i] && (i == 0 || keep[(i+3)%4]);
  end
  assign inserted = at.open || at.report ? api_pkg::reverse_bytes(literal) : padding;

  logic has_data;
  assign has_data = !drops &&
      (has_full_word || (has_tail && ends_type && (part.associated || part.text)));

  assign beat.has_data = has_data;
  assign beat.part = has_data ? part : '0;
  assign beat.closes = at.report;
  assign beat.keep = keep;
  assign beat.data = api_pkg::kept(api_pkg::reverse_bytes(word), copied) | inserted;

  assign route.is_literal = at.report || (at.open && (part.text || generates));
  assign route.is_answered = has_data && keep[0] && (part.text || part.tag);
  assign route.is_checked = at.words && part.tag && !generates;
endmodule
