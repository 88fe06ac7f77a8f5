import { defineConfig } from "vitest/config";
import { browserBundle } from "./scripts/bundle/browser.ts";

const services = "**/*.service.test.ts";
const install = "**/*.install.test.ts";

export default defineConfig({
  plugins: [browserBundle()],
  ssr: { resolve: { conditions: ["@toolrail/source", "node"] } },
  test: {
    // Generous, because many tests start real processes; no test asserts on speed.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Tests mostly wait, so the default of one worker on two cores would leave a core idle.
    maxWorkers: "100%",
    projects: [
      { extends: true, test: { name: "local", exclude: ["**/node_modules/**", services, install] } },
      { extends: true, test: { name: "services", include: [services], fileParallelism: false } },
      { extends: true, test: { name: "install", include: [install] } },
    ],
  },
});
