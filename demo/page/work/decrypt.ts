/** Decrypting. The result exists only once every tag has been checked. */
import { openStream } from "elephant-lwc/stream";
import type { Settings } from "../state/state.js";
import { bytesOf, type Controls, collect } from "./blobs.js";
import { checkSize, LIMITS, USE_COMMAND_LINE } from "./limits.js";
import { checkSecretFits, explained, type Part } from "./refusals.js";
import type { Sealed } from "./sealed.js";
import { envelopeKeyOf, optionsOf, streamKeyOf, withKey } from "./secrets.js";

async function decryptMessage(
  sealed: Sealed,
  settings: Settings,
  controls: Controls,
): Promise<Blob> {
  const { data, algorithm, envelope } = sealed;
  checkSize(data.size, LIMITS.wholeFile, "An envelope that holds one message", USE_COMMAND_LINE);
  const options = { ...optionsOf(settings), signal: controls.signal };
  try {
    const plaintext = await withKey(
      envelopeKeyOf(settings, algorithm.aead, envelope?.keyId),
      async (key) => key.open(await bytesOf(data), options),
    );
    return new Blob([plaintext]);
  } catch (error) {
    throw explained(error, sealed, "message");
  }
}

/**
 * `openStream` verifies the header, and then the end, before the rest is read. So a cut file is
 * refused at once, and the part that fails tells what went wrong.
 */
async function decryptChunks(
  sealed: Sealed,
  settings: Settings,
  controls: Controls,
): Promise<Blob> {
  const { data, algorithm, envelope } = sealed;
  const options = { ...optionsOf(settings), signal: controls.signal };
  let part: Part = "header";
  const source = {
    size: data.size,
    read(offset: number, length: number) {
      if (part === "header" && offset > 0) part = "end";
      return bytesOf(data.slice(offset, offset + length));
    },
  };
  try {
    const file = envelope
      ? await withKey(envelopeKeyOf(settings, algorithm.aead, envelope.keyId), (key) =>
          key.openStream(source, options),
        )
      : await withKey(streamKeyOf(settings, algorithm.aead), (key) =>
          openStream(key, source, options),
        );
    part = "middle";
    try {
      checkSize(file.size, LIMITS.file, "A file", USE_COMMAND_LINE);
      return await collect(file.stream(), file.size, controls);
    } finally {
      file.close();
    }
  } catch (error) {
    throw explained(error, sealed, part);
  }
}

export async function decrypt(
  sealed: Sealed,
  settings: Settings,
  controls: Controls,
): Promise<Blob> {
  checkSecretFits(sealed, settings);
  const open = sealed.envelope?.body === "message" ? decryptMessage : decryptChunks;
  return open(sealed, settings, controls);
}
