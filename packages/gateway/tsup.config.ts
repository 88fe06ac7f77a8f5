import { CALL_WORKER } from "../../scripts/bundle/workers.ts";
import { library } from "../../tsup.config.ts";

export default library(CALL_WORKER);
