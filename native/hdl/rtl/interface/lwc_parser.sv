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
    output logic consumes,

    // The next beat, which its register takes if it `has_room`.
    output api_pkg::beat_t beat,
    output api_pkg::route_t route,
    input logic has_room,
    input logic is_drained,

    // Steady from an operation's first beat until its last is taken.
    output logic decrypting,
    output logic hashing
);
  // One-hot, like `expected` with the two flags below it.
  struct packed {
    logic look;     // For an instruction or a header, which the decoder then reads.
    logic judge;
    logic dismiss;  // An instruction, or a word that means nothing.
    logic open;     // A segment.
    logic words;    // Its full words.
    logic tail;     // Its last 0 to 3 bytes.
    logic report;   // The status.
  } at;

  api_pkg::part_t expected;
  logic expects_instruction, expects_load;
  logic generates;  // The segment is the core's own tag or digest, and has no words on pdi.
  logic drops;      // The segment is left over from a failure.
  logic skips_pdi, skips_sdi, has_key, has_failed;

  api_pkg::meaning_t meaning;
  lwc_decoder #(
      .NONCE_BYTES(NONCE_BYTES),
      .TAG_BYTES(TAG_BYTES),
      .HASHES(HASHES)
  ) decoder (
      .*
  );

  // The judgement.
  logic activates, hashes, starts, loads, accepts, skips, refuses, leaves_word;
  assign activates = expects_instruction && meaning.is_instruction && word.code[2];
  assign hashes = HASHES && word.code[3];
  assign starts = expects_instruction && meaning.is_instruction && !word.code[2] &&
      (hashes || has_key);
  assign loads = expects_load && meaning.loads_key;
  assign accepts = generates || (!expects_instruction && !expects_load && meaning.is_expected);
  assign skips = meaning.is_framed && (expects_instruction ? skips_pdi :
      expects_load ? skips_sdi : expected.key && !meaning.is_expected);
  assign refuses = !(activates || starts || loads || accepts || skips);
  // Once the failure is out, such a word is looked at again: to be skipped, or to be obeyed.
  assign leaves_word = !expects_instruction && !reads_sdi &&
      (meaning.is_framed || meaning.is_instruction);

  // The segment. `count` runs two ahead of the words, so that `is_counted` can be a register.
  logic [13:0] full_words, count;
  logic [2:0] tail_keep;
  logic ends_type, is_counted;
  logic [15:0] own_length, length;
  assign own_length = hashing ? 16'(api_pkg::DIGEST_BYTES) : 16'(TAG_BYTES);
  assign length = generates ? own_length : word.length;

  logic is_supplied, looked, moves, ends, reported;
  assign is_supplied = has_word || generates;
  assign looked = at.look && is_supplied && is_drained;
  assign moves = at.words && is_supplied && has_room;
  assign ends = at.tail && (has_word || !tail_keep[0]) && has_room;
  assign reported = at.report && has_room;

  assign needs_word = at.look || at.words || (at.tail && tail_keep[0]);
  assign consumes = at.dismiss ||
      (!generates && (at.open || (has_room && (at.words || (at.tail && tail_keep[0])))));

  always_ff @(posedge clk) begin
    if (at.look) begin
      full_words <= length[15:2];
      tail_keep <= {length[1:0] > 2, length[1:0] > 1, length[1:0] > 0};
      ends_type <= generates || word.ends_type;
      count <= '0;
    end else if (at.judge || at.open || moves) begin
      count <= count + 1;
    end
    if (at.judge || at.open || moves) is_counted <= count == full_words;
  end

  logic ends_part, ends_operation;
  assign ends_part = ends && ends_type && !drops;
  assign ends_operation = expected.tag && !drops;

  always_ff @(posedge clk) begin
    at.look <= (at.look && !looked) || (at.dismiss && !has_failed) || (ends && !ends_operation) ||
        reported;
    at.judge <= looked;
    at.dismiss <= at.judge && !accepts && !skips && !leaves_word;
    at.open <= at.judge && (accepts || skips);
    at.words <= (at.open && !is_counted) || (at.words && !(moves && is_counted));
    at.tail <= ((at.open || moves) && is_counted) || (at.tail && !ends);
    at.report <= (at.judge && !accepts && leaves_word) || (at.dismiss && has_failed) ||
        (ends && ends_operation) || (at.report && !reported);

    if (at.judge) begin
      drops <= skips;
      // Key instructions have no status. The operations that lack the key fail instead.
      has_failed <= refuses && !reads_sdi;
      if (expects_instruction) begin
        decrypting <= word.code[0];
        hashing <= hashes;
      end
      if (reads_sdi) skips_sdi <= expects_load && refuses;
      else skips_pdi <= refuses || (skips && !word.is_last);
      if (activates) has_key <= 0;
    end

    if (at.judge && !accepts && !skips) begin
      expects_instruction <= refuses;
      expects_load <= activates;
      expected <= '0;
      expected.key <= loads;
      expected.nonce <= starts && !hashes;
      expected.associated <= starts && hashes;
      reads_sdi <= activates || loads;
    end
    if (ends && expected.key) begin
      expects_instruction <= 1;
      reads_sdi <= 0;
      has_key <= !drops;
      expected.key <= 0;
    end
    if (ends_part && !expected.key) begin
      expects_instruction <= expected.tag;
      expected.nonce <= 0;
      expected.associated <= expected.nonce;
      expected.text <= expected.associated && !hashing;
      expected.tag <= expected.text || (expected.associated && hashing);
      generates <= (expected.text && !decrypting) || (expected.associated && hashing);
    end

    if (rst) begin
      at <= '0;
      at.look <= 1;
      expects_instruction <= 1;
      {expects_load, expected, reads_sdi, generates, skips_pdi, skips_sdi, has_key} <= '0;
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
  logic is_literal;
  assign is_literal = at.open || at.report;
  assign keep = at.tail ? {1'b0, tail_keep} : 4'hF;
  assign copied = generates || at.report ? 4'h0 : keep & {3'b111, !at.open};
  always_comb begin
    padding = '0;
    for (int i = 0; i < 4; i++) padding[8*i] = !keep[i] && (i == 0 || keep[(i+3)%4]);
  end
  assign inserted = is_literal ? api_pkg::reverse_bytes(literal) : padding;

  logic has_data;
  assign has_data = !drops && ((at.words && is_supplied) ||
      (at.tail && (has_word || !tail_keep[0]) && ends_type && (expected.associated || expected.text)));

  assign beat.has_data = has_data;
  assign beat.part = has_data ? expected : '0;
  assign beat.closes = at.report;
  assign beat.keep = keep;
  assign beat.data = api_pkg::kept(api_pkg::reverse_bytes(word), copied) | inserted;

  assign route.is_literal = at.report || (at.open && (expected.text || generates));
  assign route.is_answered = has_data && keep[0] && (expected.text || expected.tag);
  assign route.is_checked = at.words && expected.tag && !generates;
endmodule
