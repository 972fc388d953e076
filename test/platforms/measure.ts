/** `npm run bench:browsers`: the benchmark page's quick run in each engine, as JSON lines. */
import { setTimeout } from "node:timers/promises";
import { fromLink, toJson } from "../../bench-web/results/exchange.js";
import { ENGINES, until } from "./browsers.js";
import { buildSite, createProject, serve } from "./project.js";

const { folder, remove } = createProject();
const server = await serve(await buildSite(folder));
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ENGINES);
for (const name of names) {
  const browser = await ENGINES[name]();
  try {
    await browser.open(`${server.url}bench-web/`);
    // A browser that has just started is busy with itself.
    await setTimeout(10_000);
    await browser.evaluate('document.getElementById("quick").click()');
    const status = await until(() =>
      browser.evaluate(
        'document.getElementById("busy").hidden && document.getElementById("status").textContent',
      ),
    );
    if (!status.startsWith("Done")) throw new Error(`${name}: ${status}`);
    await browser.evaluate('document.getElementById("share").click()');
    console.log(
      toJson({
        ...fromLink(await browser.evaluate('document.getElementById("link").value')),
        label: name,
      }),
    );
  } finally {
    await browser.close();
  }
}
await server.close();
remove();
