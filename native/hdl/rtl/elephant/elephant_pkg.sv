// What the sequencer tells the rest of the Elephant mode.
package elephant_pkg;
  // One-hot. Each but `idle` is one or more passes, and a pass moves one block a byte at a time.
  // A `wait` is there only where the engine is pipelined, and gives a job back a pass later.
  typedef struct packed {
    logic idle;
    logic key;          // K goes in,
    logic key_wait;
    logic expand;       // and P(K) comes out.
    logic first;        // The nonce and the start of the associated data join the sum unmasked.
    logic associated;
    logic rewind;       // The masks start again.
    logic prime;        // The first block of keystream goes in,
    logic prime_again;  // and the second.
    logic text;         // Keystream i comes out; ciphertext i and keystream i + 2 go in.
    logic text_wait;
    logic finish;       // The sum goes in,
    logic finish_wait;
    logic tag;          // and the tag comes out.
  } phase_t;

  typedef struct packed {
    phase_t     phase;
    logic       step;      // Every register of blocks moves on by one byte.
    logic       is_first;  // Of the bytes of a pass.
    logic       is_last;
    logic       in_nonce;
    logic       collects;  // A block for the sum is coming out.
    logic       encrypts;  // The byte of data that comes with the command is plaintext.
    logic [2:0] lane;      // One-hot: which of a word's first three bytes that is, if any.
    logic       exchange;  // The engine's controls.
    logic       run;
  } command_t;
endpackage
