// Xoodoo's state on two shares, with a round in two cycles. xoodyak_mode describes the ports.
//
//   the gadgets' registers -> theta, rho west -> `mixed` -> chi, rho east -> the gadgets' registers
//
// Theta spreads each mask over three planes, so chi must not see through it: hence `mixed`. That is
// zero between rounds, which lets a word be written as the gadgets' addend, with no multiplexer.
module masked_xoodoo_full #(
    parameter logic [383:0] FLIPPED = 0
) (
    input logic clk,
    input logic clear,

    input logic [10:0] at,
    output logic [1:0][31:0] keystream,
    input logic is_open,
    input logic write,
    input logic [1:0][31:0] data,
    input logic [3:0] replace,

    input logic closing,
    output logic can_permute,
    input logic permute,
    input logic [383:0] flips,
    output logic finishing,

    input logic [191:0] rdi_data,
    input logic rdi_valid,
    output logic rdi_ready
);
  logic requests, mixes, will_fire, fires, is_final;
  logic [383:0] random, flipping;
  logic [127:0] iota;
  random_pair #(.RW(192)) pair (.*);
  xoodoo_counter counter (
      .advance(fires),
      .*
  );
  assign requests = permute || (fires && !is_final);
  assign can_permute = closing;
  assign finishing = fires && is_final;

  // `write` and `permute` come late in the cycle. Wide registers follow `is_open` and `closing`
  // instead, since nothing takes their values without those two.
  logic [11:0] enabled;
  logic empties;
  always_ff @(posedge clk) begin
    mixes <= requests;
    flipping <= closing ? flips & FLIPPED : '0;
    enabled <= {12{will_fire}} | (write ? 12'(at) : '0);
    empties <= clear || will_fire;
    if (clear) {mixes, enabled} <= '0;
  end

  // Rho east only renames wires, so it comes before the gadgets, and their words are the state's.
  function automatic logic [383:0] east(input logic [383:0] planes);
    east = {xoodoo_pkg::rho_east(planes[383:128]), planes[127:0]};
  endfunction

  logic [1:0][383:0] state, to_mix, mixed, own, next, after;
  masked_register #(
      .WIDTH(384)
  ) between (
      .clear(empties),
      .enable(mixes),
      .d(to_mix),
      .q(mixed),
      .*
  );

  for (genvar s = 0; s < 2; s++) begin : share
    logic [383:0] flipped;
    logic [127:0] parity, a, b, c;
    assign flipped = state[s] ^ (s == 0 ? flipping : '0);
    assign parity = flipped[127:0] ^ flipped[255:128] ^ flipped[383:256];
    assign to_mix[s] = {
      xoodoo_pkg::rho_west(
          {xoodoo_pkg::theta(flipped[383:256], parity), xoodoo_pkg::theta(flipped[255:128], parity)}
      ),
      xoodoo_pkg::theta(flipped[127:0] ^ (s == 0 ? iota : '0), parity)
    };

    logic [31:0] written;
    xoodoo_words access (
        .state(state[s][351:0]),
        .keystream(keystream[s]),
        .write(is_open),
        .data(data[s]),
        .*
    );

    assign {c, b, a} = mixed[s];
    assign own[s] = east({c, b, a}) ^ {32'h0, {11{written}}};
    assign next[s] = east({a, c, b}) ^ {384{s == 0}};
    assign after[s] = east({b, a, c});
  end

  for (genvar i = 0; i < 12; i++) begin : word
    masked_and #(
        .WIDTH(32)
    ) chi (
        .enable(enabled[i]),
        .is_linear(!fires),
        .a({next[1][32*i+:32], next[0][32*i+:32]}),
        .b({after[1][32*i+:32], after[0][32*i+:32]}),
        .addend({own[1][32*i+:32], own[0][32*i+:32]}),
        .random(random[32*i+:32]),
        .z({state[1][32*i+:32], state[0][32*i+:32]}),
        .*
    );
  end
endmodule
