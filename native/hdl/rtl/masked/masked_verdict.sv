// The last stage before do. It takes in the words that are checked, which are the shared difference
// of two tags, and passes on the others.
//
// Gadgets OR each such word down to one shared bit, and then those bits to one. Only that is
// unmasked, and only once the status word waits for it. No gadget takes its own output, as a running
// OR would: its products would then see both shares of whether the tag is right so far.
module masked_verdict #(
    parameter int TAG_WORDS = 4
) (
    input logic clk,
    input logic rst,

    input logic [1:0][31:0] word,
    input logic has_word,
    input logic is_status,
    input logic is_checked,
    output logic takes_word,

    input logic [31:0] spare,
    input logic has_spare,
    output logic takes_spare,

    output logic [1:0][31:0] do_data,
    output logic do_valid,
    output logic do_last,
    input logic do_ready
);
  // A word goes straight out if it can. Otherwise it is held here, and no other is taken, so
  // `takes_word` is a register: as logic it set the clock.
  logic [1:0][31:0] held;
  logic holds_checked, holds_status;

  // Four stages leave two bits of a word, and the next one, in the word's own slot.
  localparam int SLOT = 4, STAGES = SLOT + 1 + $clog2(TAG_WORDS);

  // Which stages have an input to take. They take it together, with one spare.
  logic [STAGES-1:0] is_due, enables;
  logic [STAGES-1:1] is_passed_on;
  logic [TAG_WORDS-1:0] slot;  // One-hot.
  logic clear;
  assign is_due = {is_passed_on, holds_checked};
  assign enables = has_spare ? is_due : '0;
  assign takes_spare = enables != 0;

  always_ff @(posedge clk) begin
    if (has_spare) begin
      is_passed_on <= is_due[STAGES-2:0];
      is_passed_on[SLOT+1] <= is_due[SLOT] && slot[TAG_WORDS-1];
    end
    if (enables[SLOT]) slot <= slot << 1;
    if (rst) is_passed_on <= '0;
    if (clear) slot <= 1;
  end

  logic [1:0][1:0] halves_differ;
  masked_or_tree #(
      .INPUTS (32),
      .OUTPUTS(2)
  ) of_word (
      .enables(enables[SLOT-1:0]),
      .random(spare[31:2]),
      .bits(held),
      .any(halves_differ),
      .*
  );

  logic [2*TAG_WORDS-1:0] words_differ;
  for (genvar i = 0; i < TAG_WORDS; i++) begin : slots
    masked_or_tree of_halves (
        .enables(enables[SLOT] && slot[i]),
        .random(spare[1]),
        .bits(halves_differ),
        .any({words_differ[TAG_WORDS+i], words_differ[i]}),
        .*
    );
  end

  // The first stage has had the tag's last word by now, and leaves its random bits to these.
  logic [1:0] tags_differ;
  logic unused_spare;
  assign unused_spare = spare[0];
  masked_or_tree #(
      .INPUTS(TAG_WORDS)
  ) of_tag (
      .enables(enables[STAGES-1:SLOT+1]),
      .random(spare[16+:TAG_WORDS-1]),
      .bits(words_differ),
      .any(tags_differ),
      .*
  );

  // The shares meet behind a register, which is zero until they are final.
  logic [1:0] verdict;
  logic opens;
  assign opens = holds_status && is_passed_on == 0;
  masked_register opened (
      .enable(opens),
      .d(tags_differ),
      .q(verdict),
      .*
  );

  logic is_free, is_ordinary, is_released, passes, leaves;
  assign is_free = !do_valid || do_ready;
  assign is_ordinary = has_word && !is_checked && !is_status;
  assign passes = takes_word ? is_ordinary : is_released;
  assign leaves = is_released && is_free;

  always_ff @(posedge clk) begin
    if (takes_word) begin
      held <= has_word ? word : '0;
      {holds_checked, holds_status} <= {is_checked, is_status};
      is_released <= is_ordinary && !is_free;
      takes_word <= !has_word || (is_ordinary && is_free);
    end else begin
      holds_checked <= holds_checked && !has_spare;
      holds_status <= holds_status && !leaves;
      is_released <= (is_released || opens) && !leaves;
      takes_word <= leaves || (holds_checked && has_spare);
    end
    if (rst) {takes_word, holds_checked, holds_status, is_released} <= 4'b1000;
    clear <= rst || (holds_status && leaves);

    if (rst || (is_free && !passes)) begin
      {do_valid, do_last, do_data} <= '0;
    end else if (is_free) begin
      {do_valid, do_last} <= {1'b1, holds_status};
      do_data <= takes_word ? word : held | (^verdict ? 64'({api_pkg::FAILURE, 28'h0}) : '0);
    end
  end
endmodule
