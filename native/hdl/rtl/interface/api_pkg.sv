// The words of the LWC Hardware API, and the beats into which the interface turns them.
package api_pkg;
  // Bits 31:28 of an instruction or a status.
  localparam logic [3:0] ENCRYPT = 4'h2;
  localparam logic [3:0] DECRYPT = 4'h3;
  localparam logic [3:0] LOAD_KEY = 4'h4;
  localparam logic [3:0] ACTIVATE_KEY = 4'h7;
  localparam logic [3:0] HASH = 4'h8;
  localparam logic [3:0] SUCCESS = 4'hE;
  localparam logic [3:0] FAILURE = 4'hF;

  // Bits 31:28 of a segment's header.
  localparam logic [3:0] ASSOCIATED = 4'h1;
  localparam logic [3:0] PLAINTEXT = 4'h4;
  localparam logic [3:0] CIPHERTEXT = 4'h5;
  localparam logic [3:0] MESSAGE = 4'h7;
  localparam logic [3:0] TAG = 4'h8;
  localparam logic [3:0] DIGEST = 4'h9;
  localparam logic [3:0] KEY = 4'hC;
  localparam logic [3:0] NONCE = 4'hD;

  localparam int KEY_BYTES = 16;
  localparam int DIGEST_BYTES = 32;

  typedef struct packed {
    logic [3:0]  code;
    logic        is_partial;
    logic        ends_input;
    logic        ends_type;
    logic        is_last;
    logic [7:0]  reserved;
    logic [15:0] length;
  } header_t;

  // The strings of an operation. A hash's message counts as `associated`, and its digest as `tag`.
  typedef struct packed {
    logic key;
    logic nonce;
    logic associated;
    logic text;
    logic tag;
  } part_t;

  // What a word would mean where it stands.
  typedef struct packed {
    logic is_obeyed;    // An instruction that may come now.
    logic is_expected;  // The header that must come now.
    logic is_framed;    // A header of any type, whose length tells where the next word is.
    logic is_stray;     // A header or an instruction out of place: if refused, it is read again.
  } meaning_t;

  // One word of a string, free of segments. A key is four beats of its own. An operation is its
  // strings in the order of part_t, and then a beat that `closes` it, which may also come early.
  //
  // Associated data and text end in a beat of 0 to 3 bytes, followed by the byte 01 and zeros: both
  // modes pad so. A tag that is to be written is offered as zeros. The mode answers each beat of
  // text or tag with the XOR of its data and its own bytes.
  //
  // This much of a beat is public. Its data travels beside it, little-endian and in shares.
  typedef struct packed {
    logic       has_data;
    part_t      part;  // One-hot, or zero without `has_data`.
    logic       closes;
    logic [3:0] keep;  // Which bytes belong to the string.
  } beat_t;

  // What the output makes of a beat.
  typedef struct packed {
    logic is_literal;   // A header or a status, which goes out as it is.
    logic is_answered;  // The mode's answer goes out,
    logic is_checked;   // or else, with this too, must be zero.
  } route_t;

  function automatic logic [31:0] reverse_bytes(input logic [31:0] word);
    reverse_bytes = {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

  function automatic logic [31:0] kept(input logic [31:0] word, input logic [3:0] keep);
    for (int i = 0; i < 4; i++) kept[8*i+:8] = keep[i] ? word[8*i+:8] : 8'h00;
  endfunction
endpackage
