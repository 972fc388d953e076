// Xoodoo's state, with a round in each cycle. xoodyak_mode describes the ports.
module xoodoo_full (
    input logic clk,
    input logic clear,

    input logic [10:0] at,
    output logic [31:0] keystream,
    input logic write,
    input logic [31:0] data,
    input logic [3:0] replace,

    input logic closing,
    output logic can_permute,
    input logic permute,
    input logic [383:0] flips,
    output logic finishing
);
  logic [383:0] state;
  logic running, is_final;
  logic [127:0] iota;
  xoodoo_counter counter (
      .advance(running),
      .*
  );
  assign can_permute = closing;
  assign finishing = running && is_final;

  logic [31:0] beyond;
  always_comb begin
    {keystream, beyond} = '0;
    for (int i = 0; i < 6; i++) keystream |= {32{at[i]}} & state[32*i+:32];
    for (int i = 6; i < 11; i++) beyond |= {32{at[i]}} & state[32*i+:32];
  end

  // The state has no multiplexer. The LUTs of theta and chi each have one input to spare: the
  // first zeroes the round unless it is `running`, and the second adds `written`, which is zero
  // when it is. Clock enables then pick the word.
  logic [31:0] written;
  logic [11:0] enabled;
  logic [127:0] a, b, c;
  logic [383:0] mixed, next, updated;
  assign mixed = state ^ {3{xoodoo_pkg::theta_effect(state[127:0] ^ state[255:128] ^ state[383:256])}};
  assign {c, b, a} = {xoodoo_pkg::rho_west(mixed[383:128]), mixed[127:0] ^ iota} & {384{running}};
  assign next = {32'h0, {11{written}}} ^ {
    xoodoo_pkg::rho_east({c ^ xoodoo_pkg::chi_effect(a, b), b ^ xoodoo_pkg::chi_effect(c, a)}),
    a ^ xoodoo_pkg::chi_effect(b, c)
  };
  always_comb
    for (int i = 0; i < 12; i++) updated[32*i+:32] = enabled[i] ? next[32*i+:32] : state[32*i+:32];

  logic will_run;
  assign will_run = permute || (running && !is_final);
  always_ff @(posedge clk) begin
    running <= !clear && will_run;
    enabled <= clear ? '0 : {12{will_run}} | (write ? 12'(at) : '0);
    written <= write ? api_pkg::kept(keystream | beyond, ~replace) ^ data : '0;
    state <= clear ? '0 : updated ^ flips;
  end
endmodule
