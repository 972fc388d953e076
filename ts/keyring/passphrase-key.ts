/** The lock whose secret is scrypt of a passphrase. */
import { copyOf, secretCopyOf } from "../base/bytes.js";
import { asOptions, asWholeNumber } from "../base/options.js";
import { finishInTurns } from "../base/scheduler.js";
import { destructible, secretOf } from "../base/secret.js";
import { invalidArgument, LwcError } from "../errors.js";
import type { Out } from "../types.js";
import { HAS_PASSPHRASE, MAX_COST, MIN_COST } from "./header.js";
import { type Envelope, finish, type Pacing } from "./message.js";
import { type Hold, type Lock, methodsOf } from "./methods.js";
import { mebibytesOf, stretch } from "./scrypt.js";
import { loadSuite, type Platform, type Suite } from "./suite.js";
import { asString, checkLength, utf8Of } from "./text.js";
import type { PassphraseKey, PassphraseOptions } from "./types.js";

const DEFAULT_COST = 17;
const DEFAULT_MAX_COST = 18;
const MAX_PASSPHRASE_BYTES = 2 ** 16;

/** So that keyboards which compose an accent differently agree. */
function capturePassphrase(value: unknown): Out {
  const text = asString(value, "passphrase");
  if (text === "") throw invalidArgument("passphrase is empty.");
  checkLength(text, "passphrase", MAX_PASSPHRASE_BYTES);
  const bytes = utf8Of(text.normalize("NFC"), "passphrase", MAX_PASSPHRASE_BYTES);
  try {
    return secretCopyOf(bytes);
  } finally {
    bytes.fill(0);
  }
}

function checkCost(header: Uint8Array, maxCost: number): void {
  const cost = header[4] as number;
  if (cost <= maxCost) return;
  throw new LwcError(
    "TOO_LARGE",
    `The envelope's cost of ${cost} takes ${mebibytesOf(cost)} MiB, and maxCost is ${maxCost}. Raise that, or seal with a lower cost.`,
  );
}

/** The message waits for scrypt, so its arrays are copied first. */
async function finishLater(hold: Hold, envelope: Envelope, pacing: Pacing): Promise<Out> {
  const { cipher, message } = envelope;
  try {
    const header = copyOf(envelope.header);
    const work = hold.secretFor(header);
    const associatedData = copyOf(message.associatedData);
    const data = secretCopyOf(message.data);
    hold.secrets.push(data);
    const secret = await finishInTurns({ work }, { signal: pacing.signal });
    return finish(
      { cipher, header, message: { ...message, data, associatedData } },
      secret,
      pacing,
    );
  } finally {
    for (const secret of hold.secrets) secret.fill(0);
  }
}

function lockOf(passphrase: Out, cost: number, maxCost: number, [{ core }]: Suite): Lock {
  const { live, destroy } = secretOf(
    passphrase,
    "This passphrase was destroyed. Create another.",
    core,
  );
  function hold(): Hold {
    const copy = secretCopyOf(live());
    const secrets = [copy];
    return {
      secrets,
      secretFor(header) {
        checkCost(header, maxCost);
        return stretch(copy, header, secrets);
      },
    };
  }
  return {
    kind: HAS_PASSPHRASE,
    value: cost * 2 ** 24,
    live,
    destroy,
    hold,
    finish: (envelope, pacing) => finishLater(hold(), envelope, pacing),
  };
}

export async function passphraseKeyWith(
  platform: Platform,
  passphrase: unknown,
  options?: unknown,
  ...extra: unknown[]
): Promise<PassphraseKey> {
  const names = ["cost", "maxCost", "algorithms", "backend"] as const;
  const given = asOptions<PassphraseOptions>(options, names, extra);
  const { cost: givenCost, maxCost: givenMax, algorithms, backend } = given;
  const cost =
    givenCost === undefined ? DEFAULT_COST : asWholeNumber(givenCost, "cost", MIN_COST, MAX_COST);
  // A reader may set only a low maxCost. It then cannot seal what it could not open.
  const maxCost =
    givenMax === undefined
      ? Math.max(cost, DEFAULT_MAX_COST)
      : asWholeNumber(givenMax, "maxCost", givenCost === undefined ? MIN_COST : cost, MAX_COST);
  const captured = capturePassphrase(passphrase);
  try {
    const suite = await loadSuite(platform, algorithms, backend);
    const lock = lockOf(captured, cost, maxCost, suite);
    return destructible<PassphraseKey>(lock.destroy, methodsOf(suite, lock));
  } catch (error) {
    captured.fill(0);
    throw error;
  }
}
