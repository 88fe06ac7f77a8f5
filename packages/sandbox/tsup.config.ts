import { library, SANDBOX_WORKER } from "../../tsup.config.ts";

export default library(SANDBOX_WORKER);
