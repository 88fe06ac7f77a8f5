import { bundledApp } from "../../tsup.config.ts";

export default bundledApp({ "toolrail-server": "src/main.ts" });
