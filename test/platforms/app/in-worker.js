import * as lwc from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { check, failure } from "./check.js";

check([lwc, js])
  .catch(failure)
  .then((outcome) => postMessage(outcome));
