// Keeps 32 random bits ready for a user that needs them seldom. They can be read until the cycle
// after they are taken, and are then replaced by the next that are offered.
module random_spare (
    input logic clk,
    input logic rst,
    input logic [31:0] offered,
    input logic is_offered,  // The offer is taken unless there is a spare.
    output logic [31:0] spare,
    output logic has_spare,
    input logic takes_spare
);
  always_ff @(posedge clk) begin
    if (!has_spare) spare <= offered;
    has_spare <= !rst && (has_spare ? !takes_spare : is_offered);
  end
endmodule
