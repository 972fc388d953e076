/** A progress bar on standard error. */
const REDRAW_MILLISECONDS = 100;
const BAR_WIDTH = 24;

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

function line(done: number, total: number | undefined, milliseconds: number): string {
  const figures = `${megabytes(done)}, ${megabytes((1000 * done) / milliseconds)}/s`;
  if (!total) return figures;
  const share = Math.min(done / total, 1);
  const bar = "#".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
  return `[${bar}] ${String(Math.floor(100 * share)).padStart(3)}% ${figures}`;
}

export class Progress {
  readonly #isShown: boolean;
  #total: number | undefined;
  #start = 0;
  #drawnAt = 0;
  #done = 0;

  constructor(isShown: boolean) {
    this.#isShown = isShown;
  }

  /** Apart from the constructor, so that the time spent typing a passphrase does not count. */
  begin(total: number | undefined): void {
    this.#total = total;
    this.#start = performance.now();
    this.#drawnAt = this.#start;
  }

  add(bytes: number): void {
    const now = performance.now();
    this.#done += bytes;
    if (!this.#isShown || now - this.#drawnAt < REDRAW_MILLISECONDS) return;
    this.#drawnAt = now;
    // A line that wrapped could not be overwritten.
    const width = (process.stderr.columns || 80) - 1;
    process.stderr.write(
      `\r${line(this.#done, this.#total, now - this.#start).slice(0, width)}\x1b[K`,
    );
  }

  clear(): void {
    if (this.#drawnAt !== this.#start) process.stderr.write("\r\x1b[K");
  }
}
