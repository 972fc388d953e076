/** The commands by name, and keygen. */
import { delirium } from "elephant-lwc";
import type { CommandName, Flags } from "./arguments.js";
import { decrypt } from "./decrypt.js";
import { encrypt } from "./encrypt.js";
import { inspect } from "./inspect.js";
import { PRIVATE, writeOutput } from "./output.js";

type Command = (path: string | undefined, flags: Flags) => Promise<void>;

const keygen: Command = (_, flags) => {
  const line = `${Buffer.from(delirium.generateKey().buffer).toString("hex")}\n`;
  return writeOutput({ ...flags, mode: PRIVATE, isKey: true }, [Buffer.from(line)]);
};

export const COMMANDS: Readonly<Record<CommandName, Command>> = {
  keygen,
  encrypt,
  decrypt,
  inspect,
  "build-native": async (_, flags) => (await import("./build-native.js")).buildNative(flags),
};
