/** @jest-environment jsdom */
const { delirium, parseKey } = require("elephant-lwc");
const { createKeyring } = require("elephant-lwc/keyring");
const { createPassphraseKey } = require("elephant-lwc/passphrase");
const { decryptStream, encryptStream, openStream } = require("elephant-lwc/stream");

const key = delirium.importKeySync(delirium.generateKey());
const ringOf = () => createKeyring({ keys: { 1: Buffer.alloc(32) }, primary: 1 });

test("bytes work, short or long, although Node's are of another realm", async () => {
  for (const message of [Buffer.from("text"), Buffer.alloc(3e6, "text")]) {
    expect(message).not.toBeInstanceOf(Uint8Array);
    for (const each of [key, await ringOf()]) {
      const opened = await each.open(await each.seal(message));
      expect(opened).toBeInstanceOf(Uint8Array);
      expect(message.equals(opened)).toBe(true);
    }
  }
});

test.each([
  ["sealText", "TextEncoder", (ring) => ring.sealText("text")],
  ["derive", "TextEncoder", (ring) => ring.derive("tenant")],
  ["createPassphraseKey", "TextEncoder", () => createPassphraseKey("text")],
  [
    "openText",
    "TextDecoder",
    (ring) => ring.openText(Buffer.from(ring.sealSync(Buffer.from("text"))).toString("base64")),
  ],
  ["parseKey of bytes", "TextDecoder", () => parseKey(Buffer.alloc(32, "1"))],
  ["encryptStream", "Web Streams", () => encryptStream(key)],
  ["decryptStream", "Web Streams", () => decryptStream(key)],
])("%s says that it needs %s", async (_, lack, call) => {
  await expect(ringOf().then(call)).rejects.toMatchObject({
    code: "BACKEND_UNAVAILABLE",
    message: expect.stringContaining(lack),
  });
});

test("jsdom's Blob is refused, and the error names arrayBuffer", async () => {
  await expect(openStream(key, new Blob([]))).rejects.toThrow(/arrayBuffer/);
});
