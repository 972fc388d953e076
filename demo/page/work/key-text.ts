/** Keys as the page shows and saves them: in hex, as `keygen` does. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { type Bytes, delirium, type Out, parseKey } from "elephant-lwc";
import { messageOf } from "../../ui/errors.js";
import { bytesOf } from "./blobs.js";

/** More than parseKey takes, so that it is the one to refuse a long file. */
const KEY_FILE_BYTES = 2 ** 14;

export type KeyReading =
  | { readonly hex: string; readonly problem?: undefined }
  | { readonly hex?: undefined; readonly problem: string };

/** It wipes `raw`. */
function hexOf(raw: Out): string {
  const hex = bytesToHex(raw);
  raw.fill(0);
  return hex;
}

export function generateKey(): string {
  return hexOf(delirium.generateKey());
}

export function readKey(text: string | Bytes): KeyReading {
  try {
    return { hex: hexOf(parseKey(text)) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

export function readKeyFile(file: Blob): Promise<KeyReading> {
  return bytesOf(file.slice(0, KEY_FILE_BYTES)).then(readKey, (error: unknown) => ({
    problem: messageOf(error),
  }));
}
