/** Encrypting, in forms that the command line opens as they are. */
import { encryptStream } from "elephant-lwc/stream";
import type { Settings } from "../state/state.js";
import { algorithmNamed } from "./algorithms.js";
import { type Controls, collect, slicesOf } from "./blobs.js";
import { envelopeKeyOf, optionsOf, streamKeyOf, withKey } from "./secrets.js";

/** An envelope's text, under a key as under a passphrase. */
export function encryptText(
  text: string,
  settings: Settings,
  { signal }: Controls,
): Promise<string> {
  const { aead } = algorithmNamed(settings.algorithm);
  const options = { ...optionsOf(settings), signal };
  return withKey(envelopeKeyOf(settings, aead), (key) => key.sealText(text, options));
}

/** A plain stream under a key, and a stream envelope under a passphrase. */
export async function encryptFile(
  file: Blob,
  settings: Settings,
  controls: Controls,
): Promise<Blob> {
  const { aead } = algorithmNamed(settings.algorithm);
  const options = optionsOf(settings);
  const transform =
    settings.secretKind === "key"
      ? await withKey(streamKeyOf(settings, aead), (key) => encryptStream(key, options))
      : await withKey(envelopeKeyOf(settings, aead), (key) => key.encryptStream(options));
  return collect(slicesOf(file).pipeThrough(transform), file.size, controls);
}
