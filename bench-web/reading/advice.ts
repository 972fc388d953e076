/** What to use: for each job, the top of its column in a sentence, with the code. */
import { LADDER_BYTES } from "../names.js";
import type { Report } from "../results/report.js";
import { type Job, messagesOf, named, packetsOf, poolWorkOf } from "./naming.js";
import { comparisonOf, listOf, type Named, rank } from "./ranking.js";
import { codeFor, poolCodeFor } from "./snippets.js";
import {
  bySize,
  distinct,
  firstTrial,
  formatNumber,
  isPeer,
  type Trial,
  trialsOf,
} from "./speeds.js";
import { speedTable, type Table } from "./tables.js";

export interface Advice {
  readonly id: string;
  readonly title: string;
  /** One sentence, in two parts. */
  readonly answer: readonly [winners: string, rest: string];
  readonly remarks: readonly string[];
  /** For the first row of `table`, which is the column that the answer is about. */
  readonly code: string | undefined;
  readonly table: Table;
}

interface Question {
  readonly id: string;
  readonly title: string;
  /** What the winner is the fastest of. */
  readonly role: string;
  readonly entrants: readonly Named[];
  /** Not asked about, but the reader should know how they did. */
  readonly outsiders?: readonly Named[];
}

const SHORT_BYTES = 64;
/** A longer list would hide the point, which is that speed does not decide. */
const MAX_NAMED = 4;

function answerOf(role: string, best: Named, top: readonly Named[]): Advice["answer"] {
  const speed = formatNumber(best.value);
  if (top.length === 1) return [best.name, ` is the fastest ${role}, at ${speed} MB/s.`];
  const names = top.map(({ name }) => name);
  const shortened = [...names.slice(0, MAX_NAMED - 1), `${names.length - MAX_NAMED + 1} others`];
  const range = distinct([formatNumber((top.at(-1) ?? best).value), speed]).join(" to ");
  return [
    listOf(names.length > MAX_NAMED ? shortened : names),
    ` tie as the fastest ${role}, at ${range} MB/s.`,
  ];
}

function adviceFor({ id, title, role, entrants, outsiders = [] }: Question): Advice[] {
  const { all, top } = rank(entrants);
  const [best] = all;
  if (best === undefined) return [];
  // The lead over the other side, ours or the peers', says more than that over a sibling.
  const beaten = all.slice(top.length);
  const isOneSided = top.every((each) => isPeer(each) === isPeer(best));
  const rival = beaten.find((each) => isOneSided && isPeer(each) !== isPeer(best)) ?? beaten[0];
  const [outsider] = rank(outsiders).all;
  const remarks = [
    top.length > 1 ? "Speed does not decide between them." : undefined,
    rival && comparisonOf(best, rival, all),
    outsider && comparisonOf(best, outsider, [...all, ...outsiders]),
  ].filter((remark) => remark !== undefined);
  const code = id === "workers" ? poolCodeFor(best.candidate, best.work) : codeFor(best.candidate);
  return [
    { id, title, answer: answerOf(role, best, top), remarks, code, table: speedTable(title, all) },
  ];
}

function questionsOf(report: Report): Question[] {
  const sizes = trialsOf(bySize(report, "encrypt"));
  const at = (size: number): Trial | undefined => sizes.find(([{ bytes }]) => bytes === size);
  const ask = (
    id: string,
    title: string,
    jobOf: Job,
    trial?: Trial,
    noun = "choice",
  ): Question[] =>
    trial
      ? [
          {
            id,
            title,
            role: `${noun} for ${jobOf(trial[0])}`,
            entrants: named(trial, report.backend),
          },
        ]
      : [];
  return [
    ...ask("cipher", "Lightweight ciphers", messagesOf, at(LADDER_BYTES), "lightweight cipher").map(
      ({ entrants, ...question }) => ({
        ...question,
        entrants: entrants.filter((each) => !isPeer(each)),
        outsiders: entrants
          .filter(isPeer)
          .map((each) => ({ ...each, name: `${each.name} (not lightweight)` })),
      }),
    ),
    ...ask("packets", "Many short packets", packetsOf, firstTrial(report, "packets")),
    ...ask("short", "One short message", messagesOf, at(SHORT_BYTES)),
    ...ask(
      "large",
      "Large files",
      messagesOf,
      sizes.findLast(([{ bytes }]) => bytes > LADDER_BYTES),
    ),
    ...ask("workers", "Several cores", poolWorkOf, firstTrial(report, "workers")),
  ];
}

/** The first is the page's headline. */
export function adviceOf(report: Report): Advice[] {
  return questionsOf(report).flatMap(adviceFor);
}
