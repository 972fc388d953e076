import { HOST, SANITIZED } from "../../native/tools/targets.js";
import { testNativeStreams } from "../support/native-streams.js";

for (const target of [HOST, SANITIZED[0]]) testNativeStreams(target);
