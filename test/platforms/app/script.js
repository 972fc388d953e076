/** For Node, Deno and Bun. It must end by itself. */
import * as lwc from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { createPool } from "elephant-lwc/pool";
import { check } from "./check.js";

console.log(JSON.stringify(await check([lwc, js], await createPool({ size: 2 }))));
