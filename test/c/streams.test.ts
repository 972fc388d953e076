import { HOST, SANITIZED } from "../../native/tools/targets.js";
import { testNativeStreams } from "../support/native-streams.js";
import { IS_ENDURANCE } from "../support/settings.js";

testNativeStreams(HOST);
// The stream code tells algorithms apart only by their mode and their lengths of tag and nonce.
testNativeStreams(SANITIZED[0], IS_ENDURANCE ? undefined : ["dumbo", "xoodyak"]);
