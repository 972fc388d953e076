/** A run of the benchmark page, in any of the three engines. */
import { setTimeout } from "node:timers/promises";
import { fromLink } from "../../bench-web/results/exchange.js";
import { until } from "./browsers.js";

/** `pause` is the time between opening the page and pressing the button, in milliseconds. */
export async function runIn(browser, site: string, plan: "quick" | "full", pause = 0) {
  const element = (id: string) => `document.getElementById("${id}")`;
  await browser.open(`${site}bench-web/`);
  await setTimeout(pause);
  await browser.evaluate(`${element(plan)}.click()`);
  const status = await until(
    () => browser.evaluate(`!${element("cancel")} && ${element("status")}.textContent`),
    600,
  );
  if (!(await browser.evaluate(`!!${element("share")}`))) throw new Error(status);
  await browser.evaluate(`${element("share")}.click()`);
  return { status, report: fromLink(await browser.evaluate(`${element("link")}.value`)) };
}
