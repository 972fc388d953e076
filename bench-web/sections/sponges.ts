/** What a serial cipher gains from independent work, and the hashes. */
import { asconAead128, xoodyak } from "elephant-lwc";
import { decryptStream, encryptStream } from "elephant-lwc/stream";
import { checked, counting, expectBytes, fromHex, yardstick } from "../candidates.js";
import type { Contender } from "../measure.js";
import { LADDER_BYTES } from "../names.js";
import { HASHES } from "../registry.js";
import { serialAndBatched } from "./blocks.js";
import { type Section, sizeLabel } from "./section.js";
import { collect, pump } from "./streams.js";

const MESSAGES = 32;

export const lanes: Section = {
  name: "lanes",
  title: "Sponges on messages of 64 KiB: one by one, in a batch and as a stream",
  unit: "MB/s",
  async *trials() {
    const whole = counting(MESSAGES * LADDER_BYTES);
    const messages = Array.from({ length: MESSAGES }, (_, i) =>
      whole.subarray(i * LADDER_BYTES, (i + 1) * LADDER_BYTES),
    );
    const peer = await checked(await yardstick());
    const peerNonce = counting(peer.nonceLength);
    const contenders: Contender[] = [
      {
        name: peer.name,
        isAsync: false,
        run: () => messages.map((data) => peer.encrypt(peerNonce, data)),
      },
    ];
    for (const aead of [xoodyak, asconAead128]) {
      const serialAndBatch = await serialAndBatched(aead, messages);
      const key = await aead.importKey(counting(aead.keyLength));
      expectBytes(
        "A stream",
        await collect(await collect(whole, encryptStream(key)), decryptStream(key)),
        whole,
      );
      contenders.push(...serialAndBatch, {
        name: `${aead.name} stream`,
        isAsync: true,
        run: () => pump(whole, encryptStream(key)),
      });
    }
    yield { work: `${MESSAGES} × 64 KiB`, bytes: whole.length, items: MESSAGES, contenders };
  },
};

export const hashing: Section = {
  name: "hash",
  title: "Hashing",
  unit: "MB/s",
  async *trials() {
    const subjects = HASHES.flatMap(({ hash, answer }) =>
      hash.backends.map((backend) => ({ hash, answer, backend })),
    );
    for (const { hash, answer, backend } of subjects) {
      const digest = await hash.digest(counting(1024), { backend });
      expectBytes(hash.name, digest.subarray(-8), fromHex(answer));
    }
    for (const bytes of [64, LADDER_BYTES]) {
      const data = counting(bytes);
      const contenders = subjects.map(
        ({ hash, backend }): Contender => ({
          name: `${hash.name} ${backend}`,
          isAsync: true,
          run: () => hash.digest(data, { backend }),
        }),
      );
      yield { work: sizeLabel(bytes), bytes, items: 1, contenders };
    }
  },
};
