/** ARM rotates an instruction's second operand for free, so a rotation can wait for its use. */
import type { Listing } from "./listing.js";

/** The true value is the register's, rotated left by `pending` bits. */
export interface Value {
  readonly register: string;
  readonly pending: number;
}

/** The result has the first operand's pending rotation. */
export function operate(code: Listing, operation: string, to: string, a: Value, b: Value): Value {
  const right = (a.pending - b.pending + 64) % 32;
  code.emit(`${operation} ${to}, ${a.register}, ${b.register}${right ? `, ror #${right}` : ""}`);
  return { register: to, pending: a.pending };
}

export function rotatedLeft({ register, pending }: Value, bits: number): Value {
  return { register, pending: (pending + bits) % 32 };
}
