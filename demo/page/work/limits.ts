/** The page's limits, in bytes. docs/demo.md lists them. */
export const LIMITS = {
  /** Of plaintext. The browser may run out of room earlier. */
  file: 2 ** 34,
  /** A file that is not a stream in binary, and so is read into memory. */
  wholeFile: 2 ** 26,
  /** A text box lays out all that it holds at every change. */
  plainText: 2 ** 18,
  sealedText: 2 ** 19,
  /** It has to fit in an argument of the command line. */
  associatedData: 2 ** 16,
};

/** As in the command line: 256 MiB for scrypt. */
export const MAX_COST = 18;

export const USE_COMMAND_LINE = "The command line takes more.";

/** Of a limit, which is a whole number of its unit. */
export function inUnits(bytes: number): string {
  const power = Math.floor(Math.log2(bytes) / 10);
  return `${bytes / 1024 ** power} ${["bytes", "KiB", "MiB", "GiB"][power]}`;
}

export function inBytes(bytes: number): string {
  return `${bytes.toLocaleString("en")} ${bytes === 1 ? "byte" : "bytes"}`;
}

export function checkSize(size: number, limit: number, subject: string, advice = ""): void {
  if (size <= limit) return;
  const fact = `${subject} may have up to ${inUnits(limit)} here, and this has ${inBytes(size)}.`;
  throw new Error(`${fact} ${advice}`.trim());
}
