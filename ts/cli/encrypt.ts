/** encrypt: a key writes a plain stream, and a passphrase a stream envelope. */
import { encryptStream } from "elephant-lwc/stream";
import { type Flags, secretKindOf } from "./arguments.js";
import { convert, through } from "./convert.js";
import { openInput } from "./input.js";
import { importKey, readKey } from "./key.js";
import { checkStandardInput } from "./overlap.js";
import { askForNewPassphrase, importPassphrase, readPassphrase } from "./passphrase.js";
import { algorithmOf, associatedDataOf, chunkSizeOf, costOf } from "./values.js";

export async function encrypt(path: string | undefined, flags: Flags): Promise<void> {
  const aead = algorithmOf(flags);
  const chunkSize = chunkSizeOf(flags);
  const cost = costOf(flags, "cost");
  checkStandardInput(path, flags);
  const key =
    secretKindOf(flags) === "passphrase" ? undefined : await importKey(aead, await readKey(flags));
  const given = await readPassphrase(flags);
  const options = { associatedData: associatedDataOf(flags), chunkSize };
  const input = openInput(path, flags);
  await convert(input, flags, true, async function* (progress) {
    if (key !== undefined) return yield* through(input, encryptStream(key, options), progress);
    const passphrase = given ?? (await askForNewPassphrase());
    const lock = await importPassphrase(passphrase, { cost, algorithms: [aead] });
    const transform = lock.encryptStream(options);
    lock.destroy();
    yield* through(input, transform, progress);
  });
}
