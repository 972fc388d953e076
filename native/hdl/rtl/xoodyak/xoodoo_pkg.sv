// The steps of a Xoodoo round, on planes. Lane x of a plane is its bits 32x to 32x + 31.
package xoodoo_pkg;
  // Moves every bit up by x lanes and z places.
  function automatic logic [127:0] translate(input logic [127:0] plane, input int x, input int z);
    for (int lane = 0; lane < 4; lane++)
      translate[32*((lane+x)%4)+:32] = plane[32*lane+:32] << z | plane[32*lane+:32] >> (32 - z);
  endfunction

  // Of one plane, given the XOR of the three. Sharing the sum of the two terms among the planes
  // would cost a level of LUTs and save none.
  function automatic logic [127:0] theta(input logic [127:0] plane, input logic [127:0] parity);
    theta = (plane ^ translate(parity, 1, 5)) ^ translate(parity, 1, 14);
  endfunction

  // Of the planes 1 and 2, which are all that the two rhos move.
  function automatic logic [255:0] rho_west(input logic [255:0] planes);
    rho_west = {translate(planes[255:128], 0, 11), translate(planes[127:0], 1, 0)};
  endfunction

  function automatic logic [255:0] rho_east(input logic [255:0] planes);
    rho_east = {translate(planes[255:128], 2, 8), translate(planes[127:0], 0, 1)};
  endfunction

  // What chi adds to a plane, given the two after it.
  function automatic logic [127:0] chi_effect(input logic [127:0] next, input logic [127:0] after);
    chi_effect = ~next & after;
  endfunction
endpackage
