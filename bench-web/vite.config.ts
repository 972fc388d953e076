/** Builds both pages into bench-web/site/. Only that folder is served, never the clone. */
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { buildId } from "./build-id.js";

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** A page on localhost cannot know its address on the network, so the server that does fills it in. */
function networkAddresses(): Plugin {
  return {
    name: "network-addresses",
    configurePreviewServer(server) {
      server.middlewares.use("/addresses.js", (_, response) => {
        response.writeHead(200, { "Content-Type": "text/javascript", "Cache-Control": "no-store" });
        response.end(`export default ${JSON.stringify(server.resolvedUrls?.network ?? [])};`);
      });
    },
  };
}

export default defineConfig({
  root: pathOf(".."),
  base: "./",
  appType: "mpa",
  publicDir: pathOf("public"),
  define: { BUILD_ID: JSON.stringify(buildId()) },
  plugins: [networkAddresses()],
  worker: { format: "es" },
  build: {
    outDir: pathOf("site"),
    modulePreload: false,
    rolldownOptions: { input: [pathOf("index.html"), pathOf("../demo/index.html")] },
  },
});
