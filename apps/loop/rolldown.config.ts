import { bundledApp } from "../../scripts/bundle/app.ts";

export default bundledApp({ "toolrail-loop": "src/main.ts" });
