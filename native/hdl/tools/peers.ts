/**
 * Other people's cores: their public VHDL, converted to Verilog and put through the flow of
 * synthesis.ts. Throughput is for long messages, with the cycles a block that Haeussler gives
 * (George Mason University, 2021).
 */
import type { Point } from "./plot.js";

export const PEER_CREDIT = [
  "Peers: Haeussler (George Mason University, 2021) and Xoodyak's designers, through the same flow.",
  "Haeussler's cores implement Elephant v1 and round-2 Xoodyak.",
];

export const PEERS: readonly Point[] = [
  { name: "Haeussler: Dumbo x1", cipher: "dumbo", luts: 2200, mbits: 84 },
  { name: "Haeussler: Dumbo pipelined x2", cipher: "dumbo", luts: 3378, mbits: 306 },
  { name: "Haeussler: Dumbo pipelined x4", cipher: "dumbo", luts: 4164, mbits: 523 },
  { name: "Haeussler: Xoodyak", cipher: "xoodyak", luts: 2940, mbits: 713 },
  { name: "Haeussler: Xoodyak folded", cipher: "xoodyak", luts: 2692, mbits: 41 },
  { name: "Designers: Xoodyak", cipher: "xoodyak", luts: 2511, mbits: 820 },
];
