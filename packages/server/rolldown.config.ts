import { bundledApp } from "../../scripts/bundle/app.ts";

export default bundledApp({ "toolrail-server": "../../apps/server/src/main.ts" }, "dist/bin");
