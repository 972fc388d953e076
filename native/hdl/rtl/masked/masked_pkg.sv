// What a user of LWC_SCA needs to know at elaboration.
package masked_pkg;
  // The width of rdi: the least that keeps the rounds busy.
  function automatic int random_bits(input int cipher, input int folded);
    random_bits = cipher == 0 ? 160 : folded == 0 ? 192 : 64;
  endfunction
endpackage
