/** Other libraries on packets: one call for each, in a loop. Their nonces are made beforehand. */
import type { Out } from "elephant-lwc";
import sodium from "libsodium-wrappers";
import {
  ANSWER_MESSAGE_BYTES,
  counting,
  expectBytes,
  fromHex,
  PEER_ANSWERS,
} from "../candidates.js";
import type { Contender } from "../measure.js";
import { YARDSTICK } from "../names.js";
import {
  asSent,
  asTheyAre,
  contender,
  DEVICES,
  numbered,
  type Opened,
  type Packet,
  totalBytes,
} from "./traffic.js";

const TAG_BYTES = 16;

export interface PeerItem {
  readonly key: Uint8Array;
  readonly nonce: Uint8Array;
  readonly data: Uint8Array;
  readonly associatedData: Uint8Array | null;
  /** The item's part of one buffer, for a peer that can write there. */
  readonly out: Uint8Array;
}

export interface PacketPeer {
  readonly name: string;
  readonly keyLength: number;
  readonly answer: string;
  readonly encrypt: (item: PeerItem) => Uint8Array;
  /** It throws on a forgery. */
  readonly decrypt: (item: PeerItem) => Uint8Array;
}

export async function libsodium(): Promise<PacketPeer> {
  await sodium.ready;
  return {
    name: YARDSTICK,
    keyLength: 32,
    answer: PEER_ANSWERS["chacha20-poly1305"],
    encrypt: ({ key, nonce, data, associatedData }) =>
      sodium.crypto_aead_chacha20poly1305_ietf_encrypt(data, associatedData, null, nonce, key),
    decrypt: ({ key, nonce, data, associatedData }) =>
      sodium.crypto_aead_chacha20poly1305_ietf_decrypt(null, data, associatedData, nonce, key),
  };
}

function checkAnswer({ name, keyLength, answer, encrypt }: PacketPeer): void {
  const ciphertext = encrypt({
    key: counting(keyLength),
    nonce: counting(12),
    data: counting(ANSWER_MESSAGE_BYTES),
    associatedData: null,
    out: new Uint8Array(ANSWER_MESSAGE_BYTES + TAG_BYTES),
  });
  expectBytes(name, ciphertext.subarray(-8), fromHex(answer));
}

/** With room for results that are `extra` bytes longer than the plaintexts. */
function itemsOf(
  { keyLength }: PacketPeer,
  packets: readonly Packet[],
  inputs: readonly Uint8Array[],
  extra: number,
): PeerItem[] {
  const keys = Array.from({ length: DEVICES }, (_, device) => numbered(keyLength, device));
  const buffer = new Uint8Array(totalBytes(packets) + extra * packets.length);
  let end = 0;
  return packets.map(({ device, nonce, plaintext, associatedData = null }, i) => {
    const start = end;
    end += plaintext.length + extra;
    const [key, data] = [keys[device] as Out, inputs[i] as Uint8Array];
    return { key, nonce, data, associatedData, out: buffer.subarray(start, end) };
  });
}

function decryptAll({ decrypt }: PacketPeer, items: readonly PeerItem[]): Opened {
  return items.map((item) => {
    try {
      return decrypt(item);
    } catch {
      return null;
    }
  });
}

export function peerContender(
  peer: PacketPeer,
  packets: readonly Packet[],
  seals: boolean,
): Promise<Contender> {
  checkAnswer(peer);
  const plaintexts = packets.map(({ plaintext }) => plaintext);
  const outgoing = itemsOf(peer, packets, plaintexts, TAG_BYTES);
  const encryptAll = (): Uint8Array[] => outgoing.map(peer.encrypt);
  if (seals) {
    return contender(peer.name, packets, encryptAll, (sent) =>
      decryptAll(peer, itemsOf(peer, packets, sent, 0)),
    );
  }
  const sent = encryptAll().map((data, i) => asSent(data, packets[i] as Packet));
  const incoming = itemsOf(peer, packets, sent, 0);
  return contender(peer.name, packets, () => decryptAll(peer, incoming), asTheyAre);
}
