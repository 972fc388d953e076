// De Cannière and Preneel's Trivium, BITS steps a cycle, as the source of a masked core's rdi.
//
// A rising edge with seed_valid loads key and iv, at any time, and withdraws the word on offer.
// The same seed gives the same words, so draw a new, secret one at every start. Reset wins over
// seed_valid, erases everything, and leaves rdi_valid low until the next seed has warmed up.
//
// The 1,152 steps of the warm-up are rounded up to whole cycles. That discards the start of the
// keystream unless BITS divides 1,152: 128 bits at BITS = 160, and none at 64 or 192.
//
// All is little-endian. Bits 7:0 of key, iv and rdi_data are the first byte in eSTREAM's vectors.
module trivium #(
    parameter int BITS = 64
) (
    input logic clk,
    input logic rst,
    input logic [79:0] key,
    input logic [79:0] iv,
    input logic seed_valid,
    output logic [BITS-1:0] rdi_data,
    output logic rdi_valid,
    input logic rdi_ready
);
  localparam int WARM_UP_CYCLES = (1152 + BITS - 1) / BITS;
  localparam int COUNT_BITS = $clog2(WARM_UP_CYCLES + 1);

  // The specification's s93 to s1, s177 to s94 and s288 to s178, from bit 0 upwards.
  logic [ 92:0] a;
  logic [ 83:0] b;
  logic [110:0] c;

  // Each register, continued by the bits that this cycle shifts in. Step t reads from bit t on.
  logic [BITS+92:0] long_a;
  logic [BITS+83:0] long_b;
  logic [BITS+110:0] long_c;
  // Output and feedback share these. Forcing them to stay as wires costs LUTs beyond 64 bits.
  logic [BITS-1:0] t1, t2, t3;

  always_comb begin
    long_a = {{BITS{1'b0}}, a};
    long_b = {{BITS{1'b0}}, b};
    long_c = {{BITS{1'b0}}, c};
    for (int t = 0; t < BITS; t++) begin
      t1[t] = long_a[t] ^ long_a[t+27];
      t2[t] = long_b[t] ^ long_b[t+15];
      t3[t] = long_c[t] ^ long_c[t+45];
      long_a[t+93] = t3[t] ^ (long_c[t+1] & long_c[t+2]) ^ long_a[t+24];
      long_b[t+84] = t1[t] ^ (long_a[t+1] & long_a[t+2]) ^ long_b[t+6];
      long_c[t+111] = t2[t] ^ (long_b[t+1] & long_b[t+2]) ^ long_c[t+24];
    end
  end

  // Without a seed the state is zero, which a step leaves as it is.
  logic steps;
  assign steps = !rdi_valid || rdi_ready;

  always_ff @(posedge clk) begin
    if (rst) {a, b, c} <= '0;
    else if (seed_valid) {a, b, c} <= {key, 13'b0, iv, 4'b0, 111'b111};
    else if (steps) {a, b, c} <= {long_a[BITS+:93], long_b[BITS+:84], long_c[BITS+:111]};
  end

  logic [COUNT_BITS-1:0] cycles_left;
  logic is_warm;

  always_ff @(posedge clk) begin
    if (rst) cycles_left <= '0;
    else if (seed_valid) cycles_left <= COUNT_BITS'(WARM_UP_CYCLES);
    else if (cycles_left != 0) cycles_left <= cycles_left - 1'b1;

    if (rst || seed_valid) is_warm <= 1'b0;
    else if (cycles_left == 1) is_warm <= 1'b1;

    // The output of the warm-up would give the seed away.
    if (rst || seed_valid || !is_warm) {rdi_valid, rdi_data} <= '0;
    else if (steps) {rdi_valid, rdi_data} <= {1'b1, t1 ^ t2 ^ t3};
  end
endmodule
