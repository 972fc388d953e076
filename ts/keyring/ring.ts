/** The keyring. */
import { allocateSecret, secretCopyOf, totalLength, viewOf } from "../base/bytes.js";
import { asOptions, asWholeNumber, refuseExtra } from "../base/options.js";
import { destructible, secretOf } from "../base/secret.js";
import { atOnce } from "../base/work.js";
import { classOf, describe, invalidArgument, LwcError } from "../errors.js";
import type { Out } from "../types.js";
import { asContext, asSecret, deriveInto } from "./derivation.js";
import { lockValueOf } from "./header.js";
import { finish } from "./message.js";
import { envelopeOf, type Lock, methodsOf, withUtf8 } from "./methods.js";
import { loadSuite, type Platform, type Suite } from "./suite.js";
import { fromTextForm, textOf, toTextForm } from "./text.js";
import type { EnvelopeKey, EnvelopeSyncOptions, Keyring, KeyringOptions } from "./types.js";

const MAX_KEYS = 4096;
const MAX_ID = 2 ** 32 - 1;
const DERIVED_LENGTH = 32;

/** By id. They are views of one buffer, so that one fill wipes them and one copy holds them. */
type Secrets = ReadonlyMap<number, Out>;

function secretIn(secrets: Secrets, header: Uint8Array): Out {
  const id = lockValueOf(header);
  const secret = secrets.get(id);
  if (secret) return secret;
  throw new LwcError("UNKNOWN_KEY", `The envelope needs key ${id}, which this keyring lacks.`);
}

function ringOf(suite: Suite, primary: number, secrets: Secrets, all: Out): Keyring {
  const { live, destroy } = secretOf(
    all,
    "This keyring was destroyed. Create another.",
    suite[0].core,
  );
  const lock: Lock = {
    kind: 0,
    value: primary,
    live,
    destroy,
    hold() {
      const copy = secretCopyOf(live());
      return {
        secrets: [copy],
        secretFor(header) {
          const { byteOffset, length } = secretIn(secrets, header);
          return atOnce(viewOf(copy, byteOffset, length));
        },
      };
    },
    finish: (envelope, pacing) => finish(envelope, secretIn(secrets, envelope.header), pacing),
  };

  function run(decrypts: boolean, input: unknown, options?: unknown, ...extra: unknown[]): Out {
    const { associatedData } = asOptions<EnvelopeSyncOptions>(options, ["associatedData"], extra);
    const envelope = envelopeOf(suite, lock, decrypts, input, associatedData);
    return finish(envelope, secretIn(secrets, envelope.header));
  }

  const members: Omit<Keyring, keyof EnvelopeKey> = {
    primary,
    sealSync: (...args) => run(false, ...args),
    openSync: (...args) => run(true, ...args),
    sealTextSync: (text, ...rest) =>
      toTextForm(withUtf8(text, (plaintext) => run(false, plaintext, ...rest))),
    openTextSync: (text, ...rest) => textOf(run(true, fromTextForm(text), ...rest)),
    derive(givenContext, ...extra: unknown[]) {
      refuseExtra("derive", extra);
      const context = asContext(givenContext);
      live();
      const room = allocateSecret(DERIVED_LENGTH * secrets.size);
      const derived = new Map<number, Out>();
      for (const [id, secret] of secrets) {
        const place = viewOf(room, DERIVED_LENGTH * derived.size, DERIVED_LENGTH);
        derived.set(id, deriveInto(place, suite[0].derivation, secret, context));
      }
      return ringOf(suite, primary, derived, room);
    },
  };
  // A spread here would cost a derivation several times its own work.
  return destructible<Keyring>(destroy, Object.assign(methodsOf(suite, lock), members));
}

function checkKeys(keys: unknown): Map<number, Uint8Array> {
  if (classOf(keys) !== "Object") {
    throw invalidArgument(`keys must be an object such as { 1: secret }, not ${describe(keys)}.`);
  }
  const entries = Object.entries(keys as object);
  asWholeNumber(entries.length, "The number of keys", 1, MAX_KEYS);
  return new Map(
    entries.map(([name, secret]) => {
      // A name that is no plain number may be a misplaced secret, so it is not repeated.
      const id = /^(0|[1-9]\d{0,10})$/.test(name) ? Number(name) : name;
      return [asWholeNumber(id, "A key's id", 1, MAX_ID), asSecret(secret, `key ${id}`)];
    }),
  );
}

export async function keyringWith(
  platform: Platform,
  options: unknown,
  ...extra: unknown[]
): Promise<Keyring> {
  const names = ["keys", "primary", "algorithms", "backend"] as const;
  const { keys, primary, algorithms, backend } = asOptions<KeyringOptions>(options, names, extra);
  const given = checkKeys(keys);
  const id = asWholeNumber(primary, "primary", 1, MAX_ID);
  if (!given.has(id)) throw invalidArgument(`primary is ${id}, but keys has no such id.`);
  const all = allocateSecret(totalLength([...given.values()]));
  const secrets = new Map<number, Out>();
  try {
    let at = 0;
    for (const [keyId, secret] of given) {
      all.set(secret, at);
      secrets.set(keyId, viewOf(all, at, secret.length));
      at += secret.length;
    }
    return ringOf(await loadSuite(platform, algorithms, backend), id, secrets, all);
  } catch (error) {
    all.fill(0);
    throw error;
  }
}
