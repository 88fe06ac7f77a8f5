import { INDEX_WORKER, library } from "../../tsup.config.ts";

export default library(INDEX_WORKER);
