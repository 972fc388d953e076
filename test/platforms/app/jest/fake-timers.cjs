const { createPassphraseKey } = require("elephant-lwc/passphrase");

test("scrypt and a long message end under fake timers", async () => {
  jest.useFakeTimers();
  const key = await createPassphraseKey("text", { cost: 13 });
  expect((await key.seal(new Uint8Array(3e6))).length).toBe(3e6 + 80);
});
