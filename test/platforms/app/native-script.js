/** As script.js, on the add-on. */
import * as native from "elephant-lwc/native";
import { createPool } from "elephant-lwc/pool";
import { check } from "./check.js";

console.log(JSON.stringify(await check([native], await createPool({ size: 2 }))));
