/** What the C drivers read. test/c/fields.h is their side. */

export function words(values: number[]) {
  const bytes = Buffer.allocUnsafe(4 * values.length);
  for (const [i, value] of values.entries()) bytes.writeUInt32LE(value, 4 * i);
  return bytes;
}

/** Each after its length. A call may have ten thousand, so they are copied only once. */
export function framed(fields: Uint8Array[]) {
  const bytes = Buffer.allocUnsafe(fields.reduce((sum, { length }) => sum + 4 + length, 0));
  let at = 0;
  for (const field of fields) {
    bytes.set(field, bytes.writeUInt32LE(field.length, at));
    at += 4 + field.length;
  }
  return bytes;
}
