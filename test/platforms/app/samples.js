/** What known.ts, in Node, shares with applications.js. */
import { counting, hex } from "./answers.js";

export const TEXT = "\ufeffGrüße 🐘";
export const PASSPHRASE = "Crème brûlée";

export const fromHex = (text) =>
  Uint8Array.from(text.match(/../g) ?? [], (digits) => Number.parseInt(digits, 16));

export async function bytesOf(readable) {
  const reader = readable.getReader();
  const bytes = [];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read())
    bytes.push(...piece.value);
  return Uint8Array.from(bytes);
}

export function through({ readable, writable }, bytes) {
  const writer = writable.getWriter();
  // The reader gets the same error.
  for (const pending of [writer.write(bytes), writer.close()]) pending.catch(() => {});
  return bytesOf(readable);
}

export async function hashesOf({ asconHash256, asconXof128, asconCxof128 }) {
  const customization = counting(9);
  const hasher = await asconCxof128.create({ customization });
  return [
    await asconHash256.digest(counting(1000)),
    await asconXof128.digest(counting(17), { length: 50 }),
    await asconCxof128.digest(counting(17), { customization }),
    hasher.update(counting(5)).update(counting(50)).squeeze(20),
  ].map(hex);
}
