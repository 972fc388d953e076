/** The demo page's state, under random events and with jobs that report late. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { runJobs } from "../../demo/page/runner.js";
import * as inputs from "../../demo/page/state/inputs.js";
import * as jobs from "../../demo/page/state/jobs.js";
import * as keys from "../../demo/page/state/keys.js";
import { cardNotice, keyText, offeredFiles, shownTexts } from "../../demo/page/state/shown.js";
import { INITIAL } from "../../demo/page/state/state.js";
import { readKey } from "../../demo/page/work/key-text.js";
import { createStore } from "../../demo/ui/store.js";
import { checkProperty, expectRefuted, FUZZ } from "../support/properties.js";

const RUNS = 600;
const TRANSITIONS = { ...inputs, ...jobs, ...keys };
const KEYS = ["ab".repeat(16), `${"AB".repeat(16)}\n`, "cd".repeat(16), "ef".repeat(16), "abc"];

const word = fc.constantFrom("a", "b");
const card = fc.constantFrom("text", "file");
const event = (name: string, ...args) => fc.tuple(fc.constant(name), ...args);
const often = (arbitrary) => ({ arbitrary, weight: 8 });
const setting = (name: string, value) => event("settingsChanged", fc.record({ [name]: value }));
const source = fc.constantFrom("typed", "generated", "file");
const events = fc.array(
  fc.oneof(
    often(event("jobStarted", card, fc.constantFrom("encrypt", "encrypt", "decrypt", "flip"))),
    // Of the latest jobs, whether or not they were stopped, and whether it succeeds.
    often(event("report", fc.nat(2), fc.constantFrom(true, true, false))),
    {
      arbitrary: event("keyOffered", fc.record({ source, key: fc.constantFrom(...KEYS) })),
      weight: 3,
    },
    event("jobCancelled", card),
    setting("secretKind", fc.constantFrom("key", "key", "passphrase")),
    fc.oneof(...["passphrase", "algorithm", "associatedData"].map((name) => setting(name, word))),
    event("confirmationChanged", fc.record({ repeated: word })),
    fc.oneof(
      ...["plainEdited", "sealedEdited", "fileChosen", "fileRefused"].map((name) =>
        event(name, word),
      ),
    ),
    fc.oneof(event("pastedRestored"), event("keySaved"), event("keyFileRefused", word)),
    event("keyKept"),
    event("keyReplaced"),
  ),
  { maxLength: 60, size: "max" },
);

/** What a visitor sees as the makings of a card's results. It stands in for each of them. */
function makingsOf(state, name: string) {
  const settings = { ...state.settings, key: undefined };
  const key = settings.secretKind === "key" ? readKey(keyText(state)).hex : undefined;
  return JSON.stringify([settings, key, name === "text" ? state.plain : state.chosen]);
}

/** Plays the events as the page's runner would, and gives every step. */
function* play(list, transitions) {
  const started = [];
  let state = { ...INITIAL, settings: { ...INITIAL.settings, secretKind: "key", key: KEYS[0] } };
  for (const [type, ...args] of list) {
    const before = state;
    if (type !== "report") state = transitions[type](state, ...args);
    if (state.jobCount > before.jobCount)
      started.unshift({ name: args[0], ...state.cards[args[0]].job, from: state });
    const job = type === "report" ? started[args[0]] : undefined;
    if (job) {
      const { name, id, action, from } = job;
      const made = makingsOf(from, name);
      const pasted = action === "decrypt" && !from.cards.text.sealed ? from.pasted : undefined;
      const result = args[1]
        ? {
            [action === "decrypt" ? "opened" : "sealed"]: made,
            notice: { text: made, tone: "good", pasted },
          }
        : { notice: { text: "Refused.", tone: "bad" } };
      state = transitions.jobEnded(transitions.jobAdvanced(state, name, id, 1), name, id, result);
    }
    yield { type, args, before, state, job };
  }
}

const nothingOutlives = (transitions) =>
  fc.property(events, (list) => {
    for (const { state } of play(list, transitions)) {
      const { sealed, opened } = shownTexts(state);
      const shown = { text: [sealed, opened], file: offeredFiles(state) };
      for (const name of ["text", "file"]) {
        const notice = cardNotice(state, name);
        const isGood = notice?.tone === "good";
        const outputs = [...shown[name], isGood ? notice.text : ""];
        for (const output of outputs.filter((each) => each !== "" && each !== state.pasted))
          expect(output).toBe(makingsOf(state, name));
        if (!isGood) expect(name === "text" ? opened : shown.file.join()).toBe("");
        else if (name === "text") expect(notice.pasted ?? state.pasted).toBe(state.pasted);
      }
    }
  });

const noKeyIsLost = (transitions) =>
  fc.property(events, (list) => {
    let isSaved = false;
    let isUsed = false;
    for (const { type, args, before, state, job } of play(list, transitions)) {
      const [old, now] = [before, state].map(({ settings }) => readKey(settings.key).hex);
      if (old !== now) {
        if (type !== "keyReplaced" && old !== undefined) expect(isUsed && !isSaved).toBe(false);
        isUsed = false;
        isSaved = (args[0] ?? before.keyQuestion.replacement).source === "file";
      }
      const isLoaded = args[0]?.source === "file" && readKey(args[0].key).hex === now;
      isSaved ||= type === "keySaved" || isLoaded;
      const isNew = job && state.cards[job.name].sealed && !before.cards[job.name].sealed;
      isUsed ||= Boolean(isNew) && job.action === "encrypt" && state.settings.secretKind === "key";
    }
  });

test("no output outlives what made it, or stands under a refusal", FUZZ, () =>
  checkProperty("outputs", nothingOutlives(TRANSITIONS), RUNS),
);

test("an unsaved key that has encrypted something goes only with consent", FUZZ, () =>
  checkProperty("keys", noKeyIsLost(TRANSITIONS), RUNS),
);

const keepingCards = (name: string) => ({
  [name]: (state, ...args) => ({ ...TRANSITIONS[name](state, ...args), cards: state.cards }),
});

test.each([
  ["results survive a setting", nothingOutlives, keepingCards("settingsChanged")],
  ["results survive a new key", nothingOutlives, keepingCards("keyOffered")],
  [
    "a stopped job reports as the current one",
    nothingOutlives,
    { jobEnded: (state, name, _, result) => jobs.jobEnded(state, name, state.jobCount, result) },
  ],
  [
    "a key goes without a question",
    noKeyIsLost,
    { keyOffered: (state, offer) => keys.keyReplaced(keys.keyOffered(state, offer)) },
  ],
])("the properties notice if %s", (_, property, fault) =>
  expectRefuted(property({ ...TRANSITIONS, ...fault }), RUNS),
);

test("pasted text that a result covers can be brought back", () => {
  const started = jobs.jobStarted(inputs.sealedEdited(INITIAL, "pasted"), "text", "encrypt");
  const ended = jobs.jobEnded(started, "text", 1, { sealed: "made", notice: { text: "Done." } });
  const edited = inputs.plainEdited(ended, "other");
  const boxes = [ended, edited, inputs.pastedRestored(edited)].map(
    (each) => shownTexts(each).sealed,
  );
  expect(boxes).toEqual(["made", "", "pasted"]);
});

test("a job's work is aborted when its input changes, and not by its progress or another card", () => {
  const store = createStore(INITIAL);
  const controls = [];
  runJobs(store, "text", { encrypt: (_, given) => new Promise(() => controls.push(given)) });
  store.update((state) => jobs.jobStarted(state, "text", "encrypt"));
  controls[0].onProgress(0.5);
  store.update((state) => inputs.fileChosen(state, new File([], "a")));
  expect(controls.map(({ signal }) => signal.aborted)).toEqual([false]);
  store.update((state) => inputs.plainEdited(state, "other"));
  expect(controls.map(({ signal }) => signal.aborted)).toEqual([true]);
});
