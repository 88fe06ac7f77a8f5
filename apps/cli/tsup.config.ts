import { bundledApp } from "../../tsup.config.ts";

export default bundledApp({ toolrail: "src/main.ts" });
