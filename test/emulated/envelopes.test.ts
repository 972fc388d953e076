/** native/example/envelopes.c at one end of the link, and the package's keyring at the other. */
import { createKeyring, deriveKey, readEnvelope } from "elephant-lwc/keyring";
import { describe, expect, test } from "vitest";
import { withBitFlipped } from "../support/conformance.js";
import { words } from "../support/fields.js";
import { hex, seededBytes } from "../support/vectors.js";
import { BOARDS, framed, framesOf, runExample, through } from "./link.js";

const [AUTH, FORMAT, WRONG_KEY, TRUNCATED, UNKNOWN_KEY] = [1, 4, 5, 6, 12];

const FLEET_SECRETS = { 1: seededBytes("old", 16), 2: seededBytes("new", 64) };
const NAME = "device 7";

/** The first id seals, here and in a device's settings. */
async function gatewayWith(ids: number[], name = NAME) {
  const keys = Object.fromEntries(ids.map((id) => [id, FLEET_SECRETS[id]]));
  const device = (await createKeyring({ keys, primary: ids[0] })).derive(name);
  const purposes = ["commands", "replies", "logs", "updates"];
  return Object.fromEntries(purposes.map((purpose) => [purpose, device.derive(purpose)]));
}

async function settingsWith(ids: number[]) {
  const slots = Buffer.alloc(72);
  for (const [i, id] of ids.entries()) {
    const secret = await deriveKey(FLEET_SECRETS[id], NAME, { length: 32 });
    slots.set([...words([id]), ...secret], 36 * i);
  }
  return Buffer.concat([slots, seededBytes("id and boot count", 8)]);
}

const gateway = await gatewayWith([2, 1]);
const settings = await settingsWith([2, 1]);
const commands = [0, 1, 24, 25, 26, 100, 175].map((length) => seededBytes("command", length));
const command = commands[5];
/** Four times the RAM of a HiFive1. */
const file = Buffer.from(seededBytes("file", 66_000));

const openReply = ({ replies }, reply: Uint8Array, sent: Uint8Array) =>
  replies.open(reply, { associatedData: sent.subarray(0, 64) });

describe.each(BOARDS)("%s", (preset) => {
  const device = (task: string, input: Uint8Array, expectedStatus = 0) =>
    runExample(preset, ["envelopes", task], [settings, input], expectedStatus);
  const answers = (sent: Uint8Array[], held = settings) =>
    framesOf(runExample(preset, ["envelopes", "answer"], [held, framed(sent)]));

  test("it opens what Node seals, and Node opens its replies, each with a salt of its own", async () => {
    const sent = await Promise.all(commands.map((each) => gateway.commands.seal(each)));
    const replies = answers(sent);
    const opened = replies.map((reply, i) => openReply(gateway, reply, sent[i]));
    expect(await Promise.all(opened)).toEqual(commands);
    expect(new Set(replies.map((reply) => hex(reply.subarray(8, 32)))).size).toBe(commands.length);
    await expect(openReply(gateway, replies[0], sent[1])).rejects.toMatchObject({
      code: "AUTHENTICATION_FAILED",
    });
  });

  test("it refuses forgeries, replies and another device's commands, and goes on", async () => {
    const genuine = await gateway.commands.seal(command);
    const refused = [
      [withBitFlipped(genuine, 8 * 70), AUTH],
      [genuine.subarray(0, 70), AUTH],
      [withBitFlipped(genuine, 0), FORMAT],
      [await gateway.replies.seal(command), WRONG_KEY],
      [await (await gatewayWith([2], "device 8")).commands.seal(command), WRONG_KEY],
    ];
    const replies = answers([...refused.map(([bytes]) => bytes), genuine]);
    expect(await openReply(gateway, replies.pop(), genuine)).toEqual(command);
    expect(replies.map((reply) => [...reply])).toEqual(refused.map(([, status]) => [status]));
  });

  test("keys rotate one end at a time, and a key that is not held is refused", async () => {
    const stages = [[1], [1, 2], [2, 1], [2]];
    const gateways = await Promise.all(stages.map((ids) => gatewayWith(ids)));
    const sent = await Promise.all(gateways.map((each) => each.commands.seal(command)));
    for (const held of stages)
      for (const [i, reply] of answers(sent, await settingsWith(held)).entries()) {
        if (!held.includes(stages[i][0])) {
          expect([...reply]).toEqual([UNKNOWN_KEY]);
          continue;
        }
        expect(readEnvelope(reply).keyId).toBe(held[0]);
        expect(await openReply(gateways[i], reply, sent[i]).catch(({ code }) => code)).toEqual(
          stages[i].includes(held[0]) ? command : "UNKNOWN_KEY",
        );
      }
  });

  test("Node reads the stream's envelope that it writes", async () => {
    const log = await through(device("write-log", file), gateway.logs.decryptStream());
    expect(file.equals(log)).toBe(true);
  });

  test("it reads the stream's envelope that Node writes under the older key, up to any damage", async () => {
    const { updates } = await gatewayWith([1]);
    const update = await through(file, updates.encryptStream({ chunkSize: 1024 }));
    expect(file.equals(device("read-update", update))).toBe(true);
    const thirdChunkAt = 64 + 84 + 2 * (1024 + 16);
    const start = hex(file.subarray(0, 2048));
    expect(hex(device("read-update", withBitFlipped(update, 8 * thirdChunkAt), 10 + AUTH))).toBe(
      start,
    );
    expect(hex(device("read-update", update.subarray(0, thirdChunkAt), 10 + TRUNCATED))).toBe(
      start,
    );
    expect(hex(device("read-update", withBitFlipped(update, 8 * 63), 10 + WRONG_KEY))).toBe("");
    expect(hex(device("read-update", update.subarray(0, 63), 10 + TRUNCATED))).toBe("");
  });
});
