import { testTarget } from "../support/native.js";
import { testNativeStreams } from "../support/native-streams.js";
import { target } from "./targets.js";

testTarget(target("cortex-m0plus"), ["scalar32"], { withMasked: true });
testTarget(target("cortex-m3"), ["scalar32"], { withMasked: true });
testTarget(target("cortex-m4"), ["scalar32"]);
testTarget(target("cortex-m3-size"), ["compact"]);
testTarget(target("rv32imac"), ["scalar32"], { withMasked: true });
testTarget(target("rv32imac-zbb"), ["scalar32"]);
testTarget(target("rv32imac-size"), ["compact"]);
testTarget(target("aarch64"), ["neon-sha3", "neon-aes", "neon"]);
testTarget(target("riscv64"), ["scalar", "scalar32"]);
testTarget(target("s390x"), ["scalar", "scalar32"], { withMasked: true });

// The stream code differs only by word size and byte order.
testNativeStreams(target("cortex-m3"), ["xoodyak"]);
testNativeStreams(target("s390x"), ["delirium"]);
