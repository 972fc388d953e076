/** dist/addon/plan.json: what the add-on is built from. Paths are relative to the package. */
export interface Plan {
  /** Of every file that the build reads. */
  readonly digest: string;
  readonly sources: readonly string[];
  readonly includes: readonly string[];
}
