// The last stage before do. It takes in the words that are checked, which are the shared difference
// of two tags, and passes on the others.
//
// A tree of gadgets ORs each such word down to one shared bit, a level at a time, and its root ORs
// those. Only that last bit is unmasked, and only once the status word waits for it.
module masked_verdict (
    input logic clk,
    input logic rst,

    // All zero without `has_word`.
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
  localparam int LEVELS = 6;

  // Which levels have an input to take.
  logic [LEVELS-1:0] is_due;
  logic [LEVELS-1:1] is_passed_on;
  logic clear;
  assign is_due = {is_passed_on, is_checked};
  assign takes_spare = has_spare && is_due != 0;

  for (genvar i = 0; i < LEVELS; i++) begin : level
    localparam bit IS_ROOT = i == LEVELS - 1;
    localparam int WIDTH = IS_ROOT ? 1 : 16 >> i;
    logic [1:0][WIDTH-1:0] a, b, either;
    if (i == 0) begin : leaves
      assign {a[1], b[1], a[0], b[0]} = word;
    end else if (IS_ROOT) begin : root
      assign {a, b} = {either, level[i-1].either};
    end else begin : branches
      assign {a[1], b[1], a[0], b[0]} = level[i-1].either;
    end
    masked_and #(
        .WIDTH(WIDTH)
    ) gadget (
        .enable(has_spare && is_due[i]),
        .is_linear(1'b0),
        .addend(a ^ b),
        .random(spare[(IS_ROOT?0 : WIDTH)+:WIDTH]),
        .z(either),
        .*
    );
  end

  // Zero until then, so that no glitch shows the root's earlier values.
  logic [1:0] verdict;
  logic opens, is_open;
  assign opens = is_status && is_passed_on == 0 && !clear;
  masked_register opened (
      .enable(opens),
      .d(level[LEVELS-1].either),
      .q(verdict),
      .*
  );

  logic is_free, passes, ends;
  assign is_free = !do_valid || do_ready;
  assign passes = has_word && !is_checked && (!is_status || is_open) && !clear;
  assign takes_word = is_checked ? has_spare : is_free && passes;
  assign ends = is_free && passes && is_status;

  always_ff @(posedge clk) begin
    if (rst) is_passed_on <= '0;
    else if (has_spare) is_passed_on <= is_due[LEVELS-2:0];
    is_open <= opens;
    clear <= rst || ends;

    if (rst || (is_free && !passes)) begin
      {do_valid, do_last, do_data} <= '0;
    end else if (is_free) begin
      {do_valid, do_last} <= {1'b1, is_status};
      do_data <= word | (^verdict ? 64'({api_pkg::FAILURE, 28'h0}) : '0);
    end
  end
endmodule
