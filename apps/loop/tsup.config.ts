import { bundledApp } from "../../tsup.config.ts";

export default bundledApp({ "toolrail-loop": "src/main.ts" });
