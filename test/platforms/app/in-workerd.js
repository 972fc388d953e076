import * as lwc from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { check } from "./check.js";

export default {
  async test() {
    console.log(JSON.stringify(await check([lwc, js])));
  },
};
