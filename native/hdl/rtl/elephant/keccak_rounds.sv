// ROUNDS_PER_CYCLE rounds of Keccak-f[200], with their constants. Lane x + 5y is that byte.
module keccak_rounds #(
    parameter int ROUNDS_PER_CYCLE = 1
) (
    input logic clk,
    input logic restart,  // Otherwise every cycle moves on to the next rounds.
    input logic [199:0] state,
    output logic [199:0] next
);
  localparam int CYCLES = constants_pkg::KECCAK_ROUNDS / ROUNDS_PER_CYCLE;
  localparam int WIDTH = 8 * ROUNDS_PER_CYCLE;
  localparam logic [CYCLES*WIDTH-1:0] CONSTANTS = constants_pkg::KECCAK_ROUND_CONSTANTS;
  localparam logic [74:0] RHO = constants_pkg::KECCAK_RHO;

  function automatic logic [7:0] rotate(input logic [7:0] lane, input logic [2:0] by);
    rotate = lane << by | lane >> (4'd8 - 4'(by));
  endfunction

  function automatic logic [199:0] round(input logic [199:0] a, input logic [7:0] iota);
    logic [39:0] parity;
    logic [199:0] b;
    parity = a[39:0] ^ a[79:40] ^ a[119:80] ^ a[159:120] ^ a[199:160];
    for (int x = 0; x < 5; x++)
      for (int y = 0; y < 5; y++)
        b[8*(y+5*((2*x+3*y)%5))+:8] = rotate(
            a[8*(x+5*y)+:8] ^ parity[8*((x+4)%5)+:8] ^ rotate(parity[8*((x+1)%5)+:8], 1),
            RHO[3*(x+5*y)+:3]
        );
    for (int x = 0; x < 5; x++)
      for (int y = 0; y < 5; y++)
        round[8*(x+5*y)+:8] = b[8*(x+5*y)+:8] ^ (~b[8*((x+1)%5+5*y)+:8] & b[8*((x+2)%5+5*y)+:8]);
    round[7:0] ^= iota;
  endfunction

  logic [CYCLES-1:1] coming;  // One-hot.
  logic [WIDTH-1:0] iotas, next_iotas;
  always_comb begin
    next_iotas = '0;
    for (int i = 1; i < CYCLES; i++) if (coming[i]) next_iotas |= CONSTANTS[WIDTH*i+:WIDTH];
    next = state;
    for (int i = 0; i < ROUNDS_PER_CYCLE; i++) next = round(next, iotas[8*i+:8]);
  end

  always_ff @(posedge clk) begin
    coming <= restart ? 1 : coming << 1;
    iotas  <= restart ? CONSTANTS[WIDTH-1:0] : next_iotas;
  end
endmodule
