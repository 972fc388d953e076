/** Matching the key or passphrase that was given to the one that the input needs. */
import { type Aead, type AeadKey, LwcError, type Out } from "elephant-lwc";
import type { EnvelopeHeader, EnvelopeKey } from "elephant-lwc/keyring";
import { type Flags, KEY_VARIABLE, secretKindOf } from "./arguments.js";
import { messageOf, UsageError } from "./failures.js";
import { importKey, importKeyring, noKey, readKey } from "./key.js";
import { askForPassphrase, importPassphrase, readPassphrase } from "./passphrase.js";
import { keyNeededBy } from "./sealed.js";
import { contextsOf, costOf } from "./values.js";

const DEFAULT_MAX_COST = 18;
const KEY_WAYS = "--key-file or --key-env";

/** What the options offer to open an input with. */
export interface Offer {
  readonly kind: ReturnType<typeof secretKindOf>;
  /** Only if an option names it. The default variable is read once a key is known to be needed. */
  readonly key: Out | undefined;
  /** Undefined if it is left to the terminal. */
  readonly passphrase: string | undefined;
  readonly contexts: readonly Out[];
  readonly maxCost: number;
}

/** All is checked but a passphrase that must be typed, which the call asks for. */
export type Unlock = () => Promise<EnvelopeKey>;

export async function readOffer(flags: Flags): Promise<Offer> {
  const kind = secretKindOf(flags);
  return {
    kind,
    contexts: contextsOf(flags),
    maxCost: costOf(flags, "max-cost") ?? DEFAULT_MAX_COST,
    key: kind === "key" ? await readKey(flags) : undefined,
    passphrase: await readPassphrase(flags),
  };
}

function isEmpty({ kind }: Offer): boolean {
  return kind === undefined && process.env[KEY_VARIABLE] === undefined;
}

/** Having no key is wrong usage, unless the input turns out to be one that asks for a passphrase. */
export function unrecognised(error: unknown, offer: Offer): unknown {
  return isEmpty(offer) ? new UsageError(`${messageOf(error)}\n${noKey().message}`) : error;
}

export async function streamKeyFrom(offer: Offer, aead: Aead): Promise<AeadKey> {
  if (offer.kind === "passphrase")
    throw new Error(
      `This is a plain stream, which needs a key, not a passphrase. Give ${KEY_WAYS}.`,
    );
  if (offer.contexts.length > 0)
    throw new Error("This is a plain stream, which needs a key and takes no --context.");
  return importKey(aead, offer.key ?? (await readKey({})));
}

export async function envelopeKeyFrom(
  offer: Offer,
  aead: Aead,
  envelope: EnvelopeHeader,
): Promise<Unlock> {
  const { kind, contexts, maxCost } = offer;
  const { keyId, cost = 0 } = envelope;
  const need = `The envelope needs ${keyNeededBy(envelope)}`;
  if (keyId !== undefined) {
    if (kind === "passphrase") throw new Error(`${need}, not a passphrase. Give ${KEY_WAYS}.`);
    if (isEmpty(offer)) throw new UsageError(`${need}. Give ${KEY_WAYS}, or set ${KEY_VARIABLE}.`);
    const ring = await importKeyring(aead, offer.key ?? (await readKey({})), keyId, contexts);
    return async () => ring;
  }
  if (kind === "key")
    throw new Error(`${need}, not a key. Give -p, --passphrase-file or --passphrase-env.`);
  if (contexts.length > 0) throw new Error(`${need}, and so takes no --context.`);
  if (cost > maxCost) {
    throw new LwcError(
      "TOO_LARGE",
      `${need}, and the limit is ${maxCost}. Add --max-cost ${cost} to allow it.`,
    );
  }
  return async () =>
    importPassphrase(offer.passphrase ?? (await askForPassphrase(need)), {
      maxCost,
      algorithms: [aead],
    });
}

/** Puts an envelope's failure in terms of the options. */
export function withAdvice(error: unknown, { keyId, body }: EnvelopeHeader): unknown {
  if (!(error instanceof LwcError)) return error;
  if (error.code === "WRONG_KEY") {
    const advice =
      keyId === undefined
        ? "Spaces at either end of a passphrase count."
        : `It needs key id ${keyId}, and each --context of a derived keyring in order.`;
    return new LwcError(error.code, `${error.message} ${advice}`);
  }
  if (error.code !== "AUTHENTICATION_FAILED") return error;
  return new LwcError(
    error.code,
    `Authentication failed: the envelope's ${body} was changed, cut or extended, or --associated-data is wrong or missing.`,
  );
}
