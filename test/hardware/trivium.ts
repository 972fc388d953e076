/** Drives the Trivium generator cycle by cycle, and holds its known answers. */
import { fileURLToPath } from "node:url";
import { execute } from "../../native/hdl/tools/programs.js";
import { type Design, readFiles } from "../../native/hdl/tools/sources.js";
import { compile } from "../../native/hdl/tools/verilator.js";

export interface Seed {
  readonly key: string;
  readonly iv: string;
  /** Bytes 0 to 63 of the keystream. */
  readonly start: string;
  /** Bytes 65,472 to 65,535. */
  readonly later: string;
}

/** Set 6 of eSTREAM's vectors for Trivium, from testvectors/ of AVR-Crypto-Lib. */
export const SEEDS = [
  {
    key: "0053A6F94C9FF24598EB",
    iv: "0D74DB42A91077DE45AC",
    start:
      "F4CD954A717F26A7D6930830C4E7CF0819F80E03F25F342C64ADC66ABA7F8A8E" +
      "6EAA49F23632AE3CD41A7BD290A0132F81C6D4043B6E397D7388F3A03B5FE358",
    later:
      "C04C24A6938C8AF8A491D5E481271E0E601338F01067A86A795CA493AA4FF265" +
      "619B8D448B706B7C88EE8395FC79E5B51AB40245BBF7773AE67DF86FCFB71F30",
  },
  {
    key: "0558ABFE51A4F74A9DF0",
    iv: "167DE44BB21980E74EB5",
    start:
      "A850A970ABCF5F73BCC5DB76F6B5E856362F1B36AC498D05C20FBE7763598DE1" +
      "FD98B03CC54060E8C9C19B16490C665C3636A03BAB46656A695ED75F0E659F04",
    later:
      "D5F687A689F19C4F2258E212C3FAD8BA68625155CC92A43F282BB0F2F6851D4B" +
      "6E748CE6E0774590F9A6F38DD1DA63BBB1C977697A5CE4BABE127A1201AE7520",
  },
  {
    key: "0F62B5085BAE0154A7FA",
    iv: "288FF65DC42B92F960C7",
    start:
      "A4386C6D7624983FEA8DBE7314E5FE1F9D102004C2CEC99AC3BFBF003A66433F" +
      "3089A98FAD8512C49D7AABC0639F90C5FFED06F9D35AA8C86630E76A838E26D7",
    later:
      "04BB52CDF852E04B178FE3B07AF57EC106F3180B9B0D59B2192D42BCC35CEF68" +
      "96555D57316FF9153C359A8C43EF14CF7BE1F94D57A52669181D183DD5A4137F",
  },
] as const satisfies readonly Seed[];

export interface Cycle {
  readonly resets?: boolean;
  readonly seed?: Seed;
  readonly stalls?: boolean;
}

export interface Offer {
  readonly isValid: boolean;
  readonly isTaken: boolean;
  /** In hex. */
  readonly word: string;
}

/** Gives what each cycle's rising edge finds, after a first cycle of reset. */
export type Player = (cycles: readonly Cycle[]) => Promise<Offer[]>;

function encode({ resets, seed, stalls }: Cycle, index: number): string {
  const bytes = seed ? Buffer.from(seed.key + seed.iv, "hex") : Buffer.alloc(20, 37 * index);
  return `${[resets, seed, !stalls].map((bit) => (bit ? 1 : 0)).join(" ")} ${bytes.join(" ")}\n`;
}

export async function buildTrivium(design: Design): Promise<Player> {
  const files = readFiles(fileURLToPath(new URL(".", import.meta.url)), ["trivium.cpp"]);
  const program = await compile(design, { files, usesBench: false });
  return async (cycles) => {
    const input = [{ resets: true }, ...cycles].map(encode).join("");
    const lines = (await execute(program, [], { input })).toUpperCase().split("\n");
    return cycles.map(({ stalls }, i) => {
      const [valid, word = ""] = lines[i + 1]?.split(" ") ?? [];
      return { isValid: valid === "1", isTaken: valid === "1" && !stalls, word };
    });
  };
}

export const idle = (length: number): Cycle[] => Array.from({ length }, () => ({}));

export const streamOf = (offers: readonly Offer[]): string =>
  offers.map(({ isTaken, word }) => (isTaken ? word : "")).join("");
