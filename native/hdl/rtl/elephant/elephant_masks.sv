// The expanded key, and one byte of each mask a step. Everything here is secret.
//
// The expanded key begins a sequence s, and X(m) is the block at s[m]. The masks of the keystream
// are X(m) ^ X(m+1), and those of the ciphertext X(m) ^ X(m+2). In pass m a ring gives out X(m) as
// it takes in X(m+1), which is the same bytes but for the last. Delaying its output by one and two
// steps gives X(m-1) and X(m-2), so a single ring serves every mask.
module elephant_masks #(
    parameter int BYTES = 20
) (
    input logic clk,
    input logic forget,
    input elephant_pkg::command_t command,

    // P(K), which comes out of the engine a cycle after the command.
    input logic expands,
    input logic expand_step,
    input logic [7:0] expanded,
    // Both shares add it to the key, as the first pass turns that.
    input logic [7:0] spare,

    output logic [7:0] stream_mask,  // For block m of the keystream, going in.
    output logic [7:0] auth_mask,    // For the block that goes in beside it.
    output logic [7:0] answer_mask   // For block m - 2 of the keystream, or the tag, coming out.
);
  function automatic logic [7:0] rotate(input logic [7:0] value, input int by);
    rotate = value << by | value >> (8 - by);
  endfunction

  logic [8*BYTES-1:0] key, ring;

  // The byte of s that follows the ring's block.
  logic [7:0] successor;
  if (BYTES == constants_pkg::DELIRIUM_BLOCK_BYTES) begin : delirium
    assign successor = rotate(ring[7:0], 1) ^ rotate(ring[8*2+:8], 1) ^ (ring[8*13+:8] << 1);
  end else begin : dumbo
    assign successor = rotate(ring[7:0], 3) ^ (ring[8*3+:8] << 7) ^ (ring[8*13+:8] >> 7);
  end

  logic [7:0] refresh;
  assign refresh = command.phase.first ? spare : '0;
  always_ff @(posedge clk) begin
    if (forget) key <= '0;
    else if (expands ? expand_step : command.step && !command.phase.expand)
      key <= {expands ? expanded : key[7:0] ^ refresh, key[8*BYTES-1:8]};
  end

  // The first bytes of X(m+1), X(m), X(m-1) and X(m-2) that have not yet been used.
  logic [7:0] ahead, current, behind, two_behind;
  logic [7:0] appended;
  logic [15:0] next_behind;
  assign ahead = command.is_last ? appended : ring[15:8];
  assign current = ring[7:0];

  always_ff @(posedge clk) begin
    if (command.phase.idle) begin
      {ring, behind, two_behind, appended, next_behind} <= '0;
    end else if (command.step) begin
      ring <= {command.phase.first || command.phase.rewind ? key[7:0] : ahead, ring[8*BYTES-1:8]};
      {behind, two_behind} <= command.is_last ? next_behind : {current, behind};
      if (command.is_first) {appended, next_behind} <= {successor, current, behind};
    end
  end

  logic unused_fields;  // The rest of the command is for the engine.
  assign unused_fields = ^command;

  assign stream_mask = current ^ ahead;
  assign auth_mask = ({8{command.phase.associated}} & ahead) |
      ({8{command.phase.text}} & (two_behind ^ current)) | ({8{command.phase.finish}} & key[7:0]);
  assign answer_mask = command.phase.tag ? key[7:0] : two_behind ^ behind;
endmodule
