/** How scrypt and a page share their thread. It counts events, and times nothing. */
import { createPassphraseKey } from "elephant-lwc/passphrase";

/** Counts the calls that `schedule` makes, one after another, before `pending` settles. */
async function countDuring(pending, schedule) {
  let [count, isOver] = [0, false];
  const tick = () => {
    count++;
    if (!isOver) schedule(tick);
  };
  schedule(tick);
  await pending;
  isOver = true;
  return count;
}

const timersDuring = (pending) => countDuring(pending, (tick) => setTimeout(tick));

export async function paceOfScrypt() {
  const key = await createPassphraseKey("a passphrase");
  const sealing = key.sealText("");
  const [timers, frames] = await Promise.all([
    timersDuring(sealing),
    countDuring(sealing, (tick) => requestAnimationFrame(tick)),
  ]);
  const aborted = key.sealText("", { signal: AbortSignal.timeout(15) }).catch(({ name }) => name);
  return { timers, frames, timersUntilAbort: await timersDuring(aborted), aborted: await aborted };
}

/** Whether scrypt ends while the page always has a task waiting. */
export async function endsOnBusyPage() {
  const key = await createPassphraseKey("a passphrase", { cost: 14 });
  const { port1, port2 } = new MessageChannel();
  const ended = key.sealText("", { signal: AbortSignal.timeout(30_000) }).then(
    () => true,
    () => false,
  );
  await countDuring(ended, (tick) => {
    port1.onmessage = tick;
    port2.postMessage(0);
  });
  return ended;
}
