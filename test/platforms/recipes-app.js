/** An application on the SQLite recipe. It makes each list of calls that its parent sends. */
import { db, getEmail, setEmail } from "./contacts.js";

const CALLS = { getEmail, setEmail, sql: (text, ...values) => db.prepare(text).all(...values) };

function outcomeOf([name, ...args]) {
  try {
    return CALLS[name](...args);
  } catch (error) {
    return error.code ?? error.message;
  }
}

process.on("message", (calls) => process.send(calls.map(outcomeOf)));
process.send("ready");
