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

  // The two shares of the tree. A level of n nodes begins at bit n, and the root is bit 0.
  logic [63:0] tree0, tree1;
  assign {tree1[63:32], tree0[63:32]} = word;
  for (genvar i = 0; i < LEVELS; i++) begin : level
    localparam int AT = 16 >> i, WIDTH = AT == 0 ? 1 : AT;
    logic [2*WIDTH-1:0] a, b;
    assign {a[WIDTH+:WIDTH], b[WIDTH+:WIDTH]} = tree1[2*AT+:2*WIDTH];
    assign {a[0+:WIDTH], b[0+:WIDTH]} = tree0[2*AT+:2*WIDTH];
    // The root's registers are its own operand. Its other one must be gone once it is in them, or a
    // product would see both of its shares.
    masked_and #(
        .WIDTH(WIDTH)
    ) gadget (
        .clear(clear || (AT == 1 && has_spare && !is_due[i])),
        .enable(has_spare && is_due[i]),
        .is_linear(1'b0),
        .addend(a ^ b),
        .random(spare[AT+:WIDTH]),
        .z({tree1[AT+:WIDTH], tree0[AT+:WIDTH]}),
        .*
    );
  end

  // Zero until then, so that no glitch shows the root's earlier values.
  logic [1:0] verdict;
  logic opens, is_open;
  assign opens = is_status && is_passed_on == 0 && !clear;
  masked_register opened (
      .enable(opens),
      .d({tree1[0], tree0[0]}),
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
