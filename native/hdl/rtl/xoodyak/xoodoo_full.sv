// Xoodoo's state, with a round in each cycle. xoodyak_mode describes the ports.
module xoodoo_full #(
    parameter logic [383:0] FLIPPED = 0
) (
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

  logic [31:0] written;
  xoodoo_words access (
      .state(state[351:0]),
      .*
  );

  // The kept wires are the outputs of the first two of three levels of LUTs. Keep no wire that only
  // renames a register: Yosys 0.71 then drops flip-flops.
  //
  // The state has no multiplexer. The LUTs of theta and chi each have one input to spare: the
  // first zeroes the round unless it is `running`, and the second adds `written`, which is zero
  // while it runs. Clock enables then pick the word.
  logic [11:0] enabled;
  (* keep *) logic [127:0] parity, a, b, c;
  assign parity = state[127:0] ^ state[255:128] ^ state[383:256];
  assign {c, b, a} = {384{running}} & {
    xoodoo_pkg::rho_west(
        {xoodoo_pkg::theta(state[383:256], parity), xoodoo_pkg::theta(state[255:128], parity)}
    ),
    xoodoo_pkg::theta(state[127:0] ^ iota, parity)
  };

  logic [383:0] round, words, added;
  assign round = {
    xoodoo_pkg::rho_east({c ^ xoodoo_pkg::chi_effect(a, b), b ^ xoodoo_pkg::chi_effect(c, a)}),
    a ^ xoodoo_pkg::chi_effect(b, c)
  };
  assign words = {32'h0, {11{written}}};

  // The few bits that can be flipped come in by the same way, so that the round is no deeper.
  logic [383:0] enables, updated;
  always_comb begin
    for (int i = 0; i < 12; i++) enables[32*i+:32] = {32{enabled[i]}};
    added = words ^ (FLIPPED & ~enables & (words ^ state ^ flips));
    for (int i = 0; i < 384; i++)
      updated[i] = enables[i] || (FLIPPED[i] && permute) ? round[i] ^ added[i] : state[i];
  end

  logic will_run;
  assign will_run = permute || (running && !is_final);
  always_ff @(posedge clk) begin
    running <= !clear && will_run;
    enabled <= clear ? '0 : {12{will_run}} | (write ? 12'(at) : '0);
    state <= clear ? '0 : updated;
  end
endmodule
