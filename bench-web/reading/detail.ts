/** All the figures of one result, as a card for each question. */
import { WEB_CRYPTO } from "../names.js";
import type { Report } from "../results/report.js";
import { named } from "./naming.js";
import { bars, lines, type Plot } from "./plots.js";
import { formatQuotient, rank } from "./ranking.js";
import { bySize, distinct, inSection, isPeer, ladder, type Speed, trialsOf } from "./speeds.js";
import { NO_FIGURE, speedTable, type Table } from "./tables.js";

export interface Card {
  readonly title: string;
  readonly lead: string;
  readonly plot: Plot;
  readonly table: Table;
}

const PACKET_FORMS =
  "A packed batch is one call on bytes that lie end to end, and a batch of objects is decryptMany. The others take a call for each packet.";

/** The sections that are shown whole, in this order. */
export const SECTION_CARDS: readonly (readonly [section: string, title: string, lead: string])[] = [
  ["packets", "Decrypting packets", `Short packets under 1,000 keys. ${PACKET_FORMS}`],
  ["packets-sealing", "Encrypting packets", "The same packets, in the other direction."],
  ["workers", "Workers", "One piece of work, on the calling thread and shared by a pool."],
  ["streams", "Streams", "The same bytes in one call, and written 64 KiB at a time."],
  ["keyring", "Envelopes", "A keyring of Elephant Delirium, beside its bare key."],
  [
    "sundae",
    "Serial beside parallel",
    "SUNDAE takes one block at a time, so only a batch fills the vector lanes.",
  ],
  ["lanes", "Sponges in batches and streams", "Independent messages fill the vector lanes."],
  ["hash", "Hashing", "One message a call."],
  ["colm", "COLM beside SUNDAE and AES-GCM-SIV", "Three modes that survive a repeated nonce."],
  ["mac", "LightMAC", "Authentication without encryption."],
  [
    "research",
    "The research algorithms",
    "Beside the ones that they vary. They are never advised.",
  ],
  [
    "permutation",
    "The bare permutation",
    "Encrypting, and only the permutation calls that it needs.",
  ],
];

function sizeCard(report: Report, direction: string): Card {
  const speeds = named(bySize(report, direction), report.backend);
  const title = `Speed against message size, ${direction}ing`;
  const lead = "One message a call, through each library's public API.";
  return { title, lead, plot: lines(speeds), table: speedTable(title, speeds) };
}

function peersCard(report: Report): Card {
  const speeds = named(bySize(report, "encrypt"), report.backend);
  const peers = distinct(speeds.filter(isPeer).map(({ name }) => name));
  const sizes = trialsOf(speeds).flatMap((trial) => {
    const { all } = rank(trial);
    const ours = all.find((speed) => !isPeer(speed));
    const theirs = all.filter(isPeer);
    return ours && theirs.length > 0 ? [{ work: ours.work, ours, theirs }] : [];
  });
  const rows = sizes.map(({ work, ours, theirs }) => ({
    name: work,
    cells: peers.map((name) => {
      const peer = theirs.find((each) => each.name === name);
      return peer ? { text: formatQuotient(peer, ours) } : NO_FIGURE;
    }),
  }));
  const relative = sizes.flatMap(({ ours, theirs }) =>
    theirs.map((peer) => ({ ...peer, value: peer.value / ours.value })),
  );
  const absent = peers.includes(WEB_CRYPTO)
    ? ""
    : " WebCrypto is missing: browsers offer it only over HTTPS or on localhost.";
  return {
    title: "Where the others win",
    lead: `Each peer's speed at encrypting, divided by this library's highest at that size.${absent}`,
    plot: lines(relative, "× our fastest"),
    table: {
      caption: "Speed relative to our fastest",
      corner: "Size",
      columns: peers,
      rows,
    },
  };
}

function barCard(title: string, lead: string, speeds: readonly Speed[]): Card {
  const [first] = trialsOf(speeds);
  return {
    title,
    lead,
    plot: { ...bars(named(first ?? [])), unit: `MB/s: ${first?.[0].work}` },
    table: speedTable(title, named(speeds)),
  };
}

export function cardsOf(report: Report): Card[] {
  return [
    sizeCard(report, "encrypt"),
    sizeCard(report, "decrypt"),
    peersCard(report),
    barCard(
      "The ladder of back ends",
      "The same C, from plain JavaScript up to the default layout.",
      ladder(report),
    ),
    ...SECTION_CARDS.map(([section, title, lead]) =>
      barCard(title, lead, inSection(report, section)),
    ),
  ].filter(({ table }) => table.rows.length > 0);
}
