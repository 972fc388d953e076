/** Prints the entries that `import` and `require` do not share. */
import * as main from "elephant-lwc";
import * as js from "elephant-lwc/js";
import * as keyring from "elephant-lwc/keyring";
import * as packed from "elephant-lwc/packed";
import * as passphrase from "elephant-lwc/passphrase";
import * as pool from "elephant-lwc/pool";
import * as research from "elephant-lwc/research";
import * as researchJs from "elephant-lwc/research/js";
import * as stream from "elephant-lwc/stream";
import required from "./required.cjs";

const imported = { main, js, keyring, packed, passphrase, pool, research, researchJs, stream };
const isShared = (name) =>
  Object.entries(imported[name]).every(([member, value]) => required[name][member] === value);

console.log(JSON.stringify(Object.keys(imported).filter((name) => !isShared(name))));
