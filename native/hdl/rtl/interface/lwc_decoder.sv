// Says, one cycle later, what a word means as an instruction or a header.
module lwc_decoder #(
    parameter int NONCE_BYTES = 16,
    parameter int TAG_BYTES   = 16,
    parameter bit HASHES      = 1
) (
    input logic clk,
    input api_pkg::header_t word,
    input api_pkg::part_t expected,
    input logic decrypting,
    input logic hashing,
    output api_pkg::meaning_t meaning
);
  logic [3:0] code;
  logic [4:0] fixed_length;
  always_comb begin
    code = '0;
    if (expected.key) code |= api_pkg::KEY;
    if (expected.nonce) code |= api_pkg::NONCE;
    if (expected.associated) code |= hashing ? api_pkg::MESSAGE : api_pkg::ASSOCIATED;
    if (expected.text) code |= decrypting ? api_pkg::CIPHERTEXT : api_pkg::PLAINTEXT;
    if (expected.tag) code |= api_pkg::TAG;

    fixed_length = 5'(api_pkg::KEY_BYTES);
    if (expected.nonce) fixed_length = 5'(NONCE_BYTES);
    if (expected.tag) fixed_length = 5'(TAG_BYTES);
  end

  logic is_variable, ends_instruction;
  assign is_variable = expected.associated || expected.text;
  assign ends_instruction = expected.key || expected.tag || hashing ||
      (expected.text && !decrypting);

  // The tests are split at a register, since as one they would set the clock.
  logic is_clean, is_short, is_blank, code_fits, flags_fit, length_fits, must_be_short;
  logic is_known, is_load;
  always_ff @(posedge clk) begin
    is_clean <= !word.is_partial && word.reserved == 0;
    is_short <= word.length[15:5] == 0;
    is_blank <= {word.ends_input, word.ends_type, word.is_last, word.length[4:0]} == 0;

    code_fits <= word.code == code;
    flags_fit <= word.ends_type ? ends_instruction || !word.is_last :
        is_variable && !word.is_last && word.length[1:0] == 0;
    length_fits <= is_variable || word.length[4:0] == fixed_length;
    must_be_short <= !is_variable;

    is_known <= word.code == api_pkg::ENCRYPT || word.code == api_pkg::DECRYPT ||
        word.code == api_pkg::ACTIVATE_KEY || (HASHES && word.code == api_pkg::HASH);
    is_load <= word.code == api_pkg::LOAD_KEY;
  end

  logic is_bare, is_instruction;
  assign is_bare = is_clean && is_short && is_blank;
  assign is_instruction = is_bare && is_known;
  assign meaning.is_framed = is_clean && !is_bare;
  assign meaning.is_instruction = is_instruction;
  assign meaning.loads_key = is_bare && is_load;
  // An empty segment of a hash's message that is not its last has the bits of ACTIVATE_KEY.
  assign meaning.is_expected = is_clean && code_fits && flags_fit && length_fits &&
      (is_short || !must_be_short) && !(HASHES && is_instruction);
endmodule
