/** Builds both pages into bench-web/site/. Only that folder is served, never the clone. */
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { buildId } from "./build-id.js";

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: pathOf(".."),
  base: "./",
  appType: "mpa",
  publicDir: pathOf("public"),
  define: { BUILD_ID: JSON.stringify(buildId()) },
  worker: { format: "es" },
  build: {
    outDir: pathOf("site"),
    modulePreload: false,
    rolldownOptions: { input: [pathOf("index.html"), pathOf("../demo/index.html")] },
  },
});
