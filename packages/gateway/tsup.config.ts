import { CALL_WORKER, library } from "../../tsup.config.ts";

export default library(CALL_WORKER);
