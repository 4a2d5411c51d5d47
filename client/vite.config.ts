import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const pages = ["index.html", "bomberman.html"].map((page) => resolve(import.meta.dirname, page));

export default defineConfig({
  build: {
    outDir: "../src/demine/_client",
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rollupOptions: { input: pages.filter((page) => existsSync(page)) },
  },
  test: { environment: "jsdom" },
});
