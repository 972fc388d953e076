// Reads the word `at` of a state, or of one share of it. xoodyak_mode describes the ports.
module xoodoo_words (
    input logic clk,
    input logic [351:0] state,
    input logic [10:0] at,
    output logic [31:0] keystream,
    input logic write,
    input logic [31:0] data,
    input logic [3:0] replace,
    output logic [31:0] written  // The word's new value in the cycle after `write`, or else zero.
);
  logic [31:0] beyond;
  always_comb begin
    {keystream, beyond} = '0;
    for (int i = 0; i < 6; i++) keystream |= {32{at[i]}} & state[32*i+:32];
    for (int i = 6; i < 11; i++) beyond |= {32{at[i]}} & state[32*i+:32];
  end

  always_ff @(posedge clk)
    written <= write ? api_pkg::kept(keystream | beyond, ~replace) ^ data : '0;
endmodule
