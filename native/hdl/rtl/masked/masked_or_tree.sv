// ORs shared bits down to fewer, by halves. Each level is a stage with an enable of its own.
module masked_or_tree #(
    parameter  int INPUTS  = 2,
    parameter  int OUTPUTS = 1,
    localparam int LEVELS  = $clog2(INPUTS / OUTPUTS)
) (
    input logic clk,
    input logic clear,
    input logic [LEVELS-1:0] enables,
    input logic [INPUTS-1:OUTPUTS] random,
    input logic [1:0][INPUTS-1:0] bits,
    output logic [1:0][OUTPUTS-1:0] any
);
  // The two shares of the nodes. A level of n of them begins at bit n, as do its random bits.
  logic [2*INPUTS-1:OUTPUTS] nodes0, nodes1;
  assign {nodes1[INPUTS+:INPUTS], nodes0[INPUTS+:INPUTS]} = bits;
  assign any = {nodes1[OUTPUTS+:OUTPUTS], nodes0[OUTPUTS+:OUTPUTS]};

  for (genvar i = 0; i < LEVELS; i++) begin : level
    localparam int N = INPUTS >> i + 1;
    logic [2*N-1:0] a, b;
    assign a = {nodes1[2*N+:N], nodes0[2*N+:N]};
    assign b = {nodes1[3*N+:N], nodes0[3*N+:N]};
    masked_and #(
        .WIDTH(N)
    ) gadget (
        .enable(enables[i]),
        .is_linear(1'b0),
        .addend(a ^ b),
        .random(random[N+:N]),
        .z({nodes1[N+:N], nodes0[N+:N]}),
        .*
    );
  end
endmodule
