import { INDEX_WORKER } from "../../scripts/bundle/workers.ts";
import { library } from "../../tsup.config.ts";

export default library(INDEX_WORKER);
