// Says, one cycle later, what a word means where it stands.
module lwc_decoder #(
    parameter int NONCE_BYTES = 16,
    parameter int TAG_BYTES   = 16,
    parameter bit HASHES      = 1
) (
    input logic clk,
    input api_pkg::header_t word,
    input logic expects_instruction,
    input logic expects_load,
    input api_pkg::part_t expected,
    input logic has_key,
    input logic decrypting,
    input logic hashing,
    output api_pkg::meaning_t meaning
);
  logic is_keyed, is_keyless;
  assign is_keyed = word.code == api_pkg::ENCRYPT || word.code == api_pkg::DECRYPT;
  assign is_keyless = word.code == api_pkg::ACTIVATE_KEY || (HASHES && word.code == api_pkg::HASH);

  // What is expected is known a cycle before the word is read.
  logic [3:0] code;
  logic is_header_due, is_variable, may_be_last;
  logic [15:0] fixed_length;
  always_ff @(posedge clk) begin
    code <= ({4{expected.key}} & api_pkg::KEY) | ({4{expected.nonce}} & api_pkg::NONCE) |
        ({4{expected.associated}} & (hashing ? api_pkg::MESSAGE : api_pkg::ASSOCIATED)) |
        ({4{expected.text}} & (decrypting ? api_pkg::CIPHERTEXT : api_pkg::PLAINTEXT)) |
        ({4{expected.tag}} & api_pkg::TAG);
    is_header_due <= !expects_instruction && !expects_load;
    is_variable <= expected.associated || expected.text;
    may_be_last <= !expected.nonce && !(expected.associated && !hashing) &&
        !(expected.text && decrypting);
  end
  assign fixed_length = expected.nonce ? 16'(NONCE_BYTES) :
      expected.tag ? 16'(TAG_BYTES) : 16'(api_pkg::KEY_BYTES);

  // The tests are split at a register, since as one they would set the clock.
  logic is_clean, is_blank, is_known, is_allowed, code_fits, flags_fit, length_fits;
  always_ff @(posedge clk) begin
    is_clean <= word.reserved == 0;
    is_blank <= {word.is_partial, word.ends_input, word.ends_type, word.is_last, word.length} == 0;
    // Headers of a message or a tag share their codes with instructions, but not this flag.
    is_known <= (is_keyed || is_keyless) && !word.ends_type;
    is_allowed <= (expects_instruction && (is_keyless || (is_keyed && has_key))) ||
        (expects_load && word.code == api_pkg::LOAD_KEY);

    code_fits <= is_header_due && word.code == code && !word.is_partial;
    flags_fit <= word.ends_type ? may_be_last || !word.is_last :
        is_variable && !word.is_last && word.length[1:0] == 0;
    length_fits <= is_variable || word.length == fixed_length;
  end

  assign meaning.is_framed = is_clean && !is_blank;
  assign meaning.is_stray = is_clean &&
      (expects_instruction ? !is_blank && !is_known : !is_blank || is_known);
  assign meaning.is_obeyed = is_clean && is_blank && is_allowed;
  // An empty segment of a hash's message, unless it is the last, has the bits of ACTIVATE_KEY.
  assign meaning.is_expected = is_clean && code_fits && flags_fit && length_fits &&
      !(hashing && is_blank);
endmodule
