/** What `export` can write: a design, and what the head of its file tells the user. */
import { type Core, KEY_BYTES } from "./cores.js";
import { type Design, designOf, triviumDesign } from "./sources.js";

export interface Exportable {
  /** Begins a sentence. */
  readonly title: string;
  readonly design: Design;
  readonly manual: string;
  /** Whether the attributes in its sources must reach the user's tools. */
  readonly keepsAttributes: boolean;
}

const HANDSHAKE = "A word moves on a rising edge at which valid and ready are both 1.";

const PLAIN_PORTS = `The ports are those of George Mason University's LWC Hardware API, at 32 bits:
  clk, rst                                    reset is synchronous and active high
  pdi_data[31:0], pdi_valid, pdi_ready        instructions and public input
  sdi_data[31:0], sdi_valid, sdi_ready        keys
  do_data[31:0], do_valid, do_ready, do_last  output; do_last marks the status word
${HANDSHAKE}`;

function maskedPorts(randomBits: number): string {
  const rdi = `rdi_data[${randomBits - 1}:0], rdi_valid, rdi_ready`;
  return `The ports are those of George Mason University's LWC Hardware API, in two shares of 32 bits:
  clk, rst                                    reset is synchronous and active high
  pdi_data[63:0], pdi_valid, pdi_ready        instructions and public input
  sdi_data[63:0], sdi_valid, sdi_ready        keys
  ${rdi.padEnd(42)}  fresh, secret random bits (RW = ${randomBits})
  do_data[63:0], do_valid, do_ready, do_last  output; do_last marks the status word
${HANDSHAKE}
A data word is the XOR of bits 63:32 and 31:0, and needs a fresh mask. Instructions, headers
and statuses travel unmasked in bits 63:32, with bits 31:0 zero.
For a source of rdi: npm run hdl -- export trivium FILE --bits ${randomBits}

WARNING: keep retiming and register merging OFF, and leave the share_register modules whole,
with their attributes. A tool that moves or merges those registers can join the shares. The
answers stay right, so no functional test shows that the masking is gone.`;
}

export function exportableCore(core: Core): Exportable {
  const { name, cipher, masking } = core;
  const manual = `The key has ${KEY_BYTES} bytes, the nonce ${cipher.nonceBytes} and the tag ${cipher.tagBytes}.${cipher.hashes ? " The core also hashes." : ""}
${masking ? maskedPorts(masking.randomBits) : PLAIN_PORTS}

WARNING: decryption releases plaintext BEFORE the tag is checked. Hold it back until the
status word, and discard it unless that is E0000000.`;
  const keepsAttributes = masking !== undefined;
  return { title: `The ${name} core`, design: designOf(core), manual, keepsAttributes };
}

export function exportableTrivium(bits: number): Exportable {
  const rdi = `rdi_data[${bits - 1}:0], rdi_valid, rdi_ready`;
  const manual = `It gives a masked core ${bits} random bits in every cycle. Its ports:
  clk, rst                                reset is synchronous and active high, and erases the seed
  key[79:0], iv[79:0], seed_valid         a rising edge with seed_valid loads both, at any time
  ${rdi.padEnd(38)}  to the core's ports of these names
${HANDSHAKE}
rdi_valid is 0 until a seed has warmed up. Bits 7:0 are the first byte in eSTREAM's vectors.

WARNING: the same seed gives the same masks. Draw a new, secret one from a true random
source at every start. It must not be the cipher's key.`;
  return {
    title: "The Trivium generator",
    design: triviumDesign(bits),
    manual,
    keepsAttributes: false,
  };
}
