/** The algorithms that have streams and envelopes. */
import { type Aead, asconAead128, delirium, dumbo, jumbo, xoodyak } from "elephant-lwc";

export interface Algorithm {
  readonly aead: Aead;
  readonly title: string;
  readonly remark: string;
}

export const ALGORITHMS: readonly Algorithm[] = [
  { aead: delirium, title: "Delirium", remark: "Elephant" },
  { aead: dumbo, title: "Dumbo", remark: "Elephant, 64-bit tag" },
  { aead: jumbo, title: "Jumbo", remark: "Elephant, 64-bit tag" },
  { aead: xoodyak, title: "Xoodyak", remark: "NIST finalist" },
  { aead: asconAead128, title: "Ascon-AEAD128", remark: "NIST standard" },
];

export function algorithmNamed(name: string): Algorithm {
  const algorithm = ALGORITHMS.find(({ aead }) => aead.name === name);
  if (algorithm !== undefined) return algorithm;
  throw new Error(`This page does not have the algorithm ${name}.`);
}
