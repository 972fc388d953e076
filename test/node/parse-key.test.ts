import { parseKey } from "elephant-lwc";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FAULTY_KEY_PARSERS } from "../controls/parsers.js";
import { lwcError } from "../support/library.js";
import { checkProperty, edited, expectRefuted, FUZZ } from "../support/properties.js";
import { hex, seededBytes } from "../support/vectors.js";

const pairs = (key: Buffer) => hex(key).match(/../g);
const literals = (key: Buffer) => pairs(key).map((pair) => `0x${pair}`);

const SPELLINGS = {
  hex,
  "upper-case hex with 0X": (key) => `0x${hex(key)}`.toUpperCase(),
  spaces: (key) => pairs(key).join(" "),
  "groups of four": (key) => hex(key).match(/..../g).join(" "),
  "colons, wrapped as by OpenSSL": (key) => pairs(key).join(":").replace(/.{45}/, "$&\n    "),
  "0x on every byte": (key) => literals(key).join(" "),
  "a list of literals": (key) => literals(key).join(", "),
  "a bare C array": (key) => `{${Array.from(key, (byte) => `0x${byte.toString(16)}`)}}`,
  "a decimal C array": (key) => `byte key[] = { ${key.join(", ")} };`,
  "a C declaration": (key) =>
    `/* {key} */\r\nstatic const uint8_t k[${key.length}] = { // secret\r\n${literals(key).join(",\r\n")},\r\n};`,
  "xxd -i": (key) =>
    `unsigned char k_bin[] = {\n  ${literals(key).join(", ")}\n};\nunsigned int k_bin_len = ${key.length};`,
  base64: (key) => key.toString("base64"),
  base64url: (key) => key.toString("base64url"),
};

const jwk = (key: Buffer) => ({ key_ops: ["encrypt"], kty: "oct", k: key.toString("base64url") });

const STRUCTURES = {
  "a JWK": (key) => JSON.stringify(jwk(key)),
  "a JWK set": (key) => JSON.stringify({ keys: [jwk(key)] }, null, 2),
  "a JSON array": (key) => JSON.stringify([...key], null, 1),
  "an array of literals": (key) => `[${literals(key).join(", ")},];`,
  "a Buffer in JSON": (key) => JSON.stringify(key),
  "a Uint8Array in JSON": (key) => JSON.stringify(new Uint8Array(key)),
};

const SAVED_AS = [
  (text) => text,
  (text) => `\ufeff\r\n  ${text}\t\r\n\r\n`,
  (text) => Buffer.from(`\ufeff${text}\n`),
  (text) => Buffer.from(`\ufeff${text}\r\n`, "utf16le"),
  (text) => Buffer.from(`\ufeff${text}\r\n`, "utf16le").swap16(),
  (text) => new Uint8Array(Buffer.from(text, "utf16le")).buffer,
];

const FORMS = Object.entries({ ...SPELLINGS, ...STRUCTURES });

test.each(FORMS)("%s is read, however it was saved", (_, spell) => {
  for (let i = 0; i < 40; i++) {
    const key = Buffer.from(seededBytes(`${i}`, i % 2 ? 16 : 32));
    for (const save of SAVED_AS) expect(hex(parseKey(save(spell(key))))).toBe(hex(key));
  }
});

const key = Buffer.from(seededBytes("key", 16));

const WRAPPERS = [
  ...['"@"', "'@'", "`@`", " “@”", " „@“", " ‘@’", "« @ »", '"@",', "'@';"],
  ...["KEY=@", "key = @ ", 'export APP_KEY_1="@";', "set KEY=@", "$env:KEY = '@'"],
  ...['KEY=@ # the "new" key', "KEY='@'\t# it's new", "# OLD=00\r\n\r\nKEY=@\r\n# end"],
];

test.each(WRAPPERS)("a key is read from %j", (wrapper) => {
  const { base64, base64url, spaces } = SPELLINGS;
  for (let i = 0; i < 40; i++) {
    const key = Buffer.from(seededBytes(`${i}`, i % 2 ? 16 : 32));
    for (const spell of [hex, base64, base64url, spaces, STRUCTURES["a JWK"], (k) => `[${[...k]}]`])
      for (const save of SAVED_AS)
        expect(hex(parseKey(save(wrapper.replace("@", spell(key)))))).toBe(hex(key));
  }
});

test.each([
  [`b'${key.toString("base64")}'`, hex(key)],
  [`KEY=${JSON.stringify(JSON.stringify(jwk(key)))}`, hex(key)],
  [`KEY='${JSON.stringify(jwk(key), null, 2)}'`, hex(key)],
  [JSON.stringify({ ...jwk(key), kid: "key #1" }).replace(/^/, "KEY="), hex(key)],
  [`"${"\\/".repeat(21)}w=="`, "ff".repeat(16)],
  // These only look like a variable or a string.
  [`${"A".repeat(43)}=`, "00".repeat(32)],
  [`/* K="1" */ uint8_t k[] = {${literals(key)}};`, hex(key)],
  [`// K=1\n{${literals(key)}}`, hex(key)],
])("%s has one reading", (text, expected) => expect(hex(parseKey(text))).toBe(expected));

const long = Buffer.from(seededBytes("key", 32)).toString("base64url");

test.each(
  [
    [" \r\n", /empty/],
    [hex(key).slice(1), /odd number/],
    [hex(key).slice(2), /15 bytes/],
    [`${hex(key).slice(0, 21)}A`, /11 bytes/],
    [`${hex(key)}\n${hex(key)}\n`, /two keys/],
    [`${key.toString("base64")}\n${key.toString("base64")}`, /several lines/],
    [`"${hex(key)}'`, /matching/],
    [`${hex(key)}"`, /one pair/],
    [`"${hex(key)}" "${hex(key)}"`, /one pair/],
    [`"${hex(key)}\\x"`, /escapes/],
    [`b'${hex(key)}'`, /own bytes/],
    [
      `b'${pairs(key)
        .map((pair) => `\\x${pair}`)
        .join("")}'`,
      /own bytes/,
    ],
    [`PORT=80\nKEY=${hex(key)}`, /sets 2 variables/],
    [`KEY=${hex(key)}\n${pairs(key).join(" ")}`, /followed by a line/],
    [`KEY=\n${hex(key)}`, /variable is empty/],
    [`KEY= # ${hex(key)}`, /variable is empty/],
    ["KEY=$OTHER", /not expanded/],
    [`${long}=\n${long}=`, /several lines/],
    [`${long}=${long}=`, /not hex, base64/],
    [JSON.stringify(jwk(key)).slice(0, -1), /not valid JSON/],
    [`{ kty: 'oct', k: '${hex(key)}' }`, /not valid JSON/],
    [JSON.stringify({ key: hex(key) }), /no "kty"/],
    [JSON.stringify({ ...jwk(key), kty: "horse" }), /not "oct"/],
    [JSON.stringify({ kty: "oct" }), /no string "k"/],
    [JSON.stringify({ kty: "oct", k: hex(key) }), /"k" is not 16 or 32 bytes/],
    [JSON.stringify(jwk(key)).replace("{", `{"k":"${long}",`), /twice/],
    [JSON.stringify({ keys: [jwk(key), jwk(key)] }), /set of 2/],
    ['{"keys":[null]}', /no "kty"/],
    [JSON.stringify({ type: "Buffer", data: [...key].with(3, 1.5) }), /element 4/],
    [`[${[...key].with(3, -1)}]`, /element 4/],
    [`["${hex(key)}"]`, /element 1/],
    [`[${[...key]}] [${[...key]}]`, /not one array/],
    ["[]", /0 bytes/],
    [`# KEY=${hex(key)}`, /comment/],
    [`// mine\n${JSON.stringify(jwk(key))}`, /JSON, but with a comment/],
    [["```", hex(key), "```"].join("\n"), /Markdown/],
    [[...key].join(), /hex or decimal/],
    [`${hex(key).slice(1)}O`, /32 characters and is not hex/],
    [`${pairs(key).join(":")}:`, /stray/],
    [hex(key).replace(/.{8}/g, "0x$& "), /element 1 .* not a byte/],
    [pairs(key).join(","), /not hex, base64/],
    [`{${literals(key).with(3, "010")}}`, /element 4/],
    [`{${literals(key).with(3, "256")}}`, /element 4/],
    [`{${literals(key).with(3, "")}}`, /element 4/],
    [`uint8_t k[32] = {${literals(key)}};`, /declared size/],
    [`uint32_t k[] = {${literals(key)}};`, /not bytes/],
    [`{${literals(key)}}; {${literals(key)}};`, /not one C array/],
    ["correct horse battery staple", /passphrase/],
    ["correcthorsebatterysta", /passphrase/],
    ["zzzzzzzzzz+_zzzzzzzzzw==", /mixes/],
    [key.toString("base64").slice(0, -1), /last characters/],
    [key, /binary/],
    ["0".repeat(1e6), /too long/],
    [42, /string or a file's bytes/],
  ].map(([text, cause]) => ({ text, cause })),
)("refuses with the cause $cause, and repeats nothing", ({ text, cause }) => {
  expect(() => parseKey(text)).toThrow(lwcError("INVALID_ARGUMENT", cause));
  expect(() => parseKey(text)).not.toThrow(/[\da-f]{6}|horse|zzz/i);
});

test("a key with one character changed is read or refused, and nothing else", () => {
  const spelling = fc.constantFrom(...Object.values(SPELLINGS));
  const property = fc.property(
    spelling,
    fc.nat(),
    fc.string({ maxLength: 1 }),
    (spell, at, character) => {
      const characters = [...spell(key)];
      const text = characters.with(at % characters.length, character).join("");
      let outcome: unknown;
      try {
        outcome = parseKey(text).length;
      } catch (error) {
        outcome = error.code;
      }
      expect([16, "INVALID_ARGUMENT"]).toContain(outcome);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

const nearKeys = edited(
  fc
    .tuple(
      fc.string(),
      fc.constantFrom(16, 32),
      fc.constantFrom(...Object.values(SPELLINGS), STRUCTURES["a JWK"], STRUCTURES["a JSON array"]),
      fc.constantFrom("@", "@", "@", '"@"', "KEY=@", "KEY='@'"),
    )
    .map(([seed, length, spell, wrapper]) =>
      wrapper.replace("@", spell(Buffer.from(seededBytes(seed, length)))),
    ),
  fc.oneof(
    fc.constantFrom(..."0189afgxXuU{}[],;:=+/-_* \t\r\n\ufeff\u00a0", "0x", "//", "/*", "*/"),
    fc.string({ unit: "grapheme", maxLength: 2 }),
  ),
);

/** Whether all of `text` reads as `key` in some form, by rules that share nothing with parseKey. */
function spells(text: string, key: Buffer) {
  const code = text.replace(/\/\*.*?\*\/|\/\/[^\r\n\u2028\u2029]*/gs, " ");
  const list = code.slice(code.indexOf("{") + 1).split("}")[0];
  const numbers = (list.match(/[^\s,:]+/g) ?? []).map((each) => Number(each.replace(/u$/i, "")));
  return (
    text.toLowerCase().replace(/0x|[\s:]/g, "") === hex(key) ||
    text.trim().replace(/=+$/, "").replaceAll("+", "-").replaceAll("/", "_") ===
      key.toString("base64url") ||
    numbers.join() === key.join()
  );
}

/** The same, where a name, quotes, brackets or a JWK may stand around it. */
function holds(text: string, key: Buffer) {
  const value = text.replace(/^[^=]*=/, "").replace(/\s#.*/g, "");
  const unquoted = (each: string) => each.replace(/^\s*b?["'`]|["'`][,;]?\s*$/g, "");
  const braced = (each: string) => each.replace("[", "{").replace("]", "}");
  return [text, value]
    .flatMap((each) => [each, unquoted(each), braced(each), /"k"\s*:\s*"(.*?)"/.exec(each)?.[1]])
    .some((each) => each !== undefined && spells(each, key));
}

function keyOrRefusal(parse, input) {
  try {
    const key = Buffer.from(parse(input));
    expect([16, 32]).toContain(key.length);
    return { key };
  } catch (error) {
    expect(error).toEqual(lwcError("INVALID_ARGUMENT", /^This is not a key: /));
    return { message: error.message };
  }
}

const neverGuesses = (parse) =>
  fc.property(nearKeys, fc.uint8Array({ maxLength: 80 }), (text, noise) => {
    const { key, message } = keyOrRefusal(parse, text);
    if (key) expect(holds(text, key), "the text spells the key").toBe(true);
    else for (const run of text.match(/[\da-f]{8}/gi) ?? []) expect(message).not.toContain(run);
    for (const encoding of ["utf8", "utf16le"]) {
      const saved = keyOrRefusal(parse, Buffer.from(`\ufeff${text}`, encoding));
      if (saved.key) expect(saved.key).toEqual(key);
    }
    keyOrRefusal(parse, noise);
  });

test.each(Object.entries(FAULTY_KEY_PARSERS))("control: a parser that %s is caught", (_, parse) =>
  expectRefuted(neverGuesses(parse), 1000),
);

test("damaged text gives the key that it spells, or a refusal that repeats none of it", FUZZ, () =>
  checkProperty("parseKey", neverGuesses(parseKey), 1000),
);
