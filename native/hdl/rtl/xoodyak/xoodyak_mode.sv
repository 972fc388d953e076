// Xoodyak's AEAD, in its final form, and its hash: Cyclist over any of the states.
//
// A block is added to the state word by word. `write` replaces the word `at` by its XOR with
// `data`, or by `data` itself in the bytes to `replace`. While the block is `closing`, the state
// says when it `can_permute`; `permute` then adds the `flips`, which lie within FLIPPED, and runs
// the rounds. `keystream` is the word `at`, within the rate of text.
module xoodyak_mode #(
    parameter bit FOLDED = 0,
    parameter int SHARES = 1,
    parameter int RW = 1
) (
    input logic clk,
    input logic rst,
    input api_pkg::beat_t beat,
    input logic [SHARES-1:0][31:0] beat_data,
    input logic decrypting,
    input logic hashing,
    input logic accepts,
    output logic wants,
    output logic [SHARES-1:0][31:0] answer,

    input logic [RW-1:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready,
    input logic [31:0] spare,
    input logic has_spare,
    output logic takes_spare
);
  // In words. The key and the nonce are one block.
  localparam int KEY_WORDS = api_pkg::KEY_BYTES / 4;
  localparam int SETUP_WORDS = KEY_WORDS + constants_pkg::XOODYAK_NONCE_BYTES / 4;
  localparam int ABSORB_RATE = 11, TEXT_RATE = 6, HASH_RATE = 4;

  // Nothing but the key outlives an operation, and it does not outlive a reset.
  logic clear, forget;
  always_ff @(posedge clk) begin
    clear  <= rst || beat.closes;
    forget <= rst;
  end

  logic [ABSORB_RATE-1:0] at;
  logic is_open, closing, is_key_due, recalls_key, write;
  assign recalls_key = is_key_due && beat.part.nonce;
  assign takes_spare = accepts && recalls_key && has_spare;
  assign write = is_open && accepts && beat.has_data && !beat.part.key &&
      (has_spare || !recalls_key);

  logic [SHARES-1:0][31:0] data, keystream;
  logic [3:0] replace;
  assign replace = decrypting && beat.part.text ? beat.keep : '0;
  assign answer = beat_data ^ keystream;

  for (genvar s = 0; s < SHARES; s++) begin : share
    // A ring, which a new key and the recalled one both enter at the top.
    logic [32*KEY_WORDS-1:0] key;
    assign data[s] = recalls_key ? key[31:0] ^ spare : beat_data[s];
    always_ff @(posedge clk) begin
      if (forget) key <= '0;
      else if ((accepts && beat.part.key) || takes_spare) key <= {data[s], key[32*KEY_WORDS-1:32]};
    end
  end

  // A block that is full may yet be its string's last: only the next beat tells, by being empty.
  struct packed {logic nonce, associated, text, tag;} block;
  logic is_padded, is_full, is_first, ends_string, can_permute, permute, finishing;
  assign is_full = at[ABSORB_RATE-1] || (at[SETUP_WORDS-1] && beat.part.nonce) ||
      (at[TEXT_RATE-1] && beat.part.text) || (at[HASH_RATE-1] && (hashing || beat.part.tag));
  assign ends_string = is_padded || !beat.keep[0];
  assign permute = can_permute && (is_padded || (beat.has_data && accepts));

  (* keep *) logic wants_word, wants_end;
  assign wants_word = beat.part.key || (is_open && !recalls_key);
  assign wants_end = can_permute && !is_padded && !beat.keep[0];
  assign wants = wants_word || wants_end;

  always_ff @(posedge clk) begin
    if (write) begin
      at <= at << 1;
      block <= {beat.part.nonce, beat.part.associated, beat.part.text, beat.part.tag};
      is_padded <= !beat.keep[3] || beat.part.nonce;
      if (at[KEY_WORDS-1]) is_key_due <= 0;
      if (is_full || !beat.keep[3]) {is_open, closing} <= 2'b01;
    end
    if (permute) begin
      closing <= 0;
      if (block.associated) is_first <= 0;
    end
    if (finishing || clear) begin
      at <= 1;
      is_open <= 1;
    end
    if (clear) {closing, is_first, is_key_due} <= 3'b011;
  end

  // The rest of Cyclist's Down, and the next Up's constant, which shares byte 47 with it.
  localparam logic [15:0] SETUP_END = {8'h01, 8'(constants_pkg::XOODYAK_NONCE_BYTES)};
  localparam logic [383:0] FLIPPED = 1 | 1 << 32 * HASH_RATE | 1 << 32 * TEXT_RATE |
      384'(SETUP_END) << 32 * SETUP_WORDS | 1 << 32 * ABSORB_RATE | 384'hC3 << 8 * 47;
  logic [383:0] flips;
  logic [7:0] domain;
  logic pads;
  assign pads = !is_padded;
  always_comb begin
    domain = '0;
    if (block.nonce) domain |= 8'h02;
    if (block.associated && is_first) domain |= hashing ? 8'h01 : 8'h03;
    if (block.associated && ends_string && !hashing) domain |= 8'h80;
    if (block.text && ends_string) domain |= 8'h40;

    flips = '0;
    flips[0] = pads && block.tag;  // The empty block between the halves of a digest.
    flips[32*HASH_RATE] = pads && block.associated && hashing;
    flips[32*TEXT_RATE] = pads && block.text;
    flips[32*ABSORB_RATE] = pads && block.associated && !hashing;
    if (block.nonce) flips[32*SETUP_WORDS+:16] = SETUP_END;
    flips[383-:8] = domain;
  end

  if (FOLDED) begin : folded
    xoodoo_folded #(
        .FLIPPED(FLIPPED),
        .SHARES(SHARES),
        .RW(RW)
    ) xoodoo (
        .*
    );
  end else if (SHARES == 1) begin : full
    logic unused_rdi;
    assign {unused_rdi, rdi_ready} = {^{rdi_data, rdi_valid}, 1'b0};
    xoodoo_full #(.FLIPPED(FLIPPED)) xoodoo (.*);
  end else begin : masked_full
    masked_xoodoo_full #(.FLIPPED(FLIPPED)) xoodoo (.*);
  end
endmodule
