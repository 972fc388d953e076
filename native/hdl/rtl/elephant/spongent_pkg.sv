// The round counter of Spongent-pi[160].
package spongent_pkg;
  function automatic logic [6:0] counted(input logic [6:0] count, input int steps);
    counted = count;
    for (int i = 0; i < steps; i++) counted = {counted[5:0], counted[6] ^ counted[5]};
  endfunction

  function automatic logic [159:0] at_both_ends(input logic [6:0] count);
    at_both_ends = 160'(count);
    for (int k = 0; k < 7; k++) at_both_ends[159-k] = count[k];
  endfunction
endpackage
