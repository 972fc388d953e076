/** Deliberately faulty parsers, which the property tests must catch. */
import { LwcError, parseKey } from "elephant-lwc";
import { fromFile } from "../../bench-web/results/exchange.js";

const orElse = (parse, fallBack) => (input) => {
  try {
    return parse(input);
  } catch (error) {
    return fallBack(input, error);
  }
};

export const FAULTY_KEY_PARSERS = {
  "skips stray characters": orElse(parseKey, (text) =>
    parseKey(typeof text === "string" ? text.replace(/[^\da-f]/gi, "") : text),
  ),
  "repeats the text in its error": orElse(parseKey, (text) => {
    throw new LwcError("INVALID_ARGUMENT", `This is not a key: ${text}.`);
  }),
};

export const FAULTY_IMPORTERS = {
  "trusts the fields": orElse(fromFile, (bytes, error) => {
    if (!error.message.startsWith("Its field")) throw error;
    return JSON.parse(Buffer.from(bytes).toString());
  }),
  "lets the JSON parser's error out": (bytes) => {
    JSON.parse(Buffer.from(bytes).toString());
    return fromFile(bytes);
  },
};
