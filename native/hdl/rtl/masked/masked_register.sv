// A register of two shares.
module masked_register #(
    parameter int WIDTH = 1
) (
    input logic clk,
    input logic clear,
    input logic enable,
    input logic [1:0][WIDTH-1:0] d,
    output logic [1:0][WIDTH-1:0] q
);
  for (genvar s = 0; s < 2; s++) begin : share
    share_register #(
        .WIDTH(WIDTH)
    ) held (
        .d(d[s]),
        .q(q[s]),
        .*
    );
  end
endmodule
