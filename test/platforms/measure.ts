/** `npm run bench:browsers -- [--full] [engine ...]`: the benchmark page's run in each, as JSON lines. */
import { parseArgs } from "node:util";
import { toJson } from "../../bench-web/results/exchange.js";
import { runIn } from "./benchmark-run.js";
import { ENGINES } from "./browsers.js";
import { buildSite, createProject, serve } from "./project.js";

/** A browser that has just started is busy with itself. */
const SETTLING_MILLISECONDS = 10_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { full: { type: "boolean" } },
});
const { folder, remove } = createProject();
const server = await serve(await buildSite(folder));
for (const name of positionals.length > 0 ? positionals : Object.keys(ENGINES)) {
  const browser = await ENGINES[name]();
  try {
    const plan = values.full ? "full" : "quick";
    const { status, report } = await runIn(browser, server.url, plan, SETTLING_MILLISECONDS);
    if (!status.startsWith("Done")) throw new Error(`${name}: ${status}`);
    console.log(toJson({ ...report, label: name }));
  } finally {
    await browser.close();
  }
}
await server.close();
remove();
