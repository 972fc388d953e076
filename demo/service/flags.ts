/** Reads a number from the command line. */
export function wholeNumber(flag: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && min <= Number(text) && Number(text) <= max) return Number(text);
  throw new Error(`--${flag} takes a whole number from ${min} to ${max}.`);
}
