import { bundledApp } from "../../scripts/bundle/app.ts";

export default bundledApp({ toolrail: "src/main.ts" });
