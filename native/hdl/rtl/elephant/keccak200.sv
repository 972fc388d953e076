// Keccak-f[200], where lane x + 5y is that byte. elephant_permutation describes the ports.
//
// The register lies before chi and not after it. Theta's last XOR has only two inputs, and so
// shares a LUT with the choice between `block` and the rounds. Chi's spare input turns it off for a
// block that has just been loaded, and the last chi is done on the way out.
module keccak200 #(
    parameter int ROUNDS_PER_CYCLE = 1
) (
    input logic clk,
    input logic clear,
    input logic load,
    input logic run,
    input logic [199:0] block,
    output logic [199:0] result
);
  localparam int CYCLES = constants_pkg::KECCAK_ROUNDS / ROUNDS_PER_CYCLE;
  localparam int WIDTH = 8 * ROUNDS_PER_CYCLE;
  localparam logic [74:0] RHO = constants_pkg::KECCAK_RHO;
  // Each is added one round late.
  localparam logic [(CYCLES+1)*WIDTH-1:0] IOTAS =
      ((CYCLES + 1) * WIDTH)'({constants_pkg::KECCAK_ROUND_CONSTANTS, 8'h00});

  function automatic logic [7:0] rotate(input logic [7:0] lane, input logic [2:0] by);
    rotate = lane << by | lane >> (4'd8 - 4'(by));
  endfunction

  function automatic logic [199:0] chi(input logic [199:0] b, input logic is_on);
    for (int x = 0; x < 5; x++)
      for (int y = 0; y < 5; y++)
        chi[8*(x+5*y)+:8] = b[8*(x+5*y)+:8] ^
            (~b[8*((x+1)%5+5*y)+:8] & b[8*((x+2)%5+5*y)+:8] & {8{is_on}});
  endfunction

  function automatic logic [39:0] theta_effect(input logic [39:0] parity);
    for (int x = 0; x < 5; x++)
      theta_effect[8*x+:8] = parity[8*((x+4)%5)+:8] ^ rotate(parity[8*((x+1)%5)+:8], 1);
  endfunction

  function automatic logic [199:0] rho_pi(input logic [199:0] a);
    for (int x = 0; x < 5; x++)
      for (int y = 0; y < 5; y++)
        rho_pi[8*(y+5*((2*x+3*y)%5))+:8] = rotate(a[8*(x+5*y)+:8], RHO[3*(x+5*y)+:3]);
  endfunction

  logic [199:0] state;
  logic has_begun;
  logic [CYCLES:1] coming;  // One-hot.
  logic [WIDTH-1:0] iotas, next_iotas;
  always_comb begin
    next_iotas = '0;
    for (int i = 1; i <= CYCLES; i++) if (coming[i]) next_iotas |= IOTAS[WIDTH*i+:WIDTH];
  end

  for (genvar i = 0; i < ROUNDS_PER_CYCLE; i++) begin : round
    logic [199:0] from, to;
    // These are the LUTs' outputs. The first row joins the parity last, since iota delays it.
    (* keep *) logic [199:0] a;
    (* keep *) logic [39:0] four_rows, effect;
    if (i == 0) begin : first
      assign from = state;
    end else begin : later
      assign from = round[i-1].to;
    end
    assign a = chi(from, i > 0 || has_begun) ^ 200'(iotas[8*i+:8]);
    assign four_rows = a[79:40] ^ a[119:80] ^ a[159:120] ^ a[199:160];
    assign effect = theta_effect(four_rows ^ a[39:0]);
    assign to = rho_pi(a ^ {5{effect}});
  end
  assign result = round[0].a;

  always_ff @(posedge clk) begin
    if (load || run) begin
      has_begun <= !load;
      coming <= load ? 1 : coming << 1;
      iotas <= load ? IOTAS[WIDTH-1:0] : next_iotas;
      state <= load ? block : round[ROUNDS_PER_CYCLE-1].to;
    end
    if (clear) state <= '0;
  end
endmodule
