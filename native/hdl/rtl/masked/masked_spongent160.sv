// Spongent-pi[160] on two shares. A round has two stages, so two blocks take turns in it and none
// of it is ever idle: `load` them one after the other, and `run` for 158 more cycles, with any
// pauses. The next two loads each find a `result`, in the same order.
//
// The four inputs of an S-box come from four different ones, so they need no register of their own
// to keep their masks apart.
module masked_spongent160 (
    input logic clk,
    input logic clear,
    input logic load,
    input logic run,
    input logic [159:0] random,  // Fresh with each `load` and `run`.
    input logic [1:0][159:0] block,
    output logic [1:0][159:0] result
);
  localparam int BOXES = constants_pkg::SPONGENT_BITS / 4;
  localparam logic [6:0] FIRST_COUNT = constants_pkg::SPONGENT_FIRST_COUNTER;

  logic enable, is_second_block;
  logic [6:0] count;
  assign enable = load || run;
  always_ff @(posedge clk) begin
    if (enable) is_second_block <= !load && !is_second_block;
    if (load) count <= spongent_pkg::counted(FIRST_COUNT, 1);
    else if (run && is_second_block) count <= spongent_pkg::counted(count, 1);
  end

  function automatic logic [BOXES-1:0] column(input logic [159:0] bits, input int k);
    for (int box = 0; box < BOXES; box++) column[box] = bits[4*box+k];
  endfunction

  logic [1:0][BOXES-1:0] x0, x1, x2, x3, y0, y1, y2, y3;
  masked_spongent_sbox #(.BOXES(BOXES)) boxes (.*);

  for (genvar s = 0; s < 2; s++) begin : share
    logic [159:0] state;
    assign state = (load ? block[s] : result[s]) ^
        (s == 0 ? spongent_pkg::at_both_ends(load ? FIRST_COUNT : count) : '0);
    assign {x3[s], x2[s], x1[s], x0[s]} = {
      column(state, 3), column(state, 2), column(state, 1), column(state, 0)
    };
    assign result[s] = {y3[s], y2[s], y1[s], y0[s]};
  end
endmodule
