// A process that runs the scripts that it is sent, until it is killed.
import type { ScriptRequest } from "@toolrail/gateway";
import { openHome } from "@toolrail/home";

const { gateway } = openHome({ folder: process.argv[2], env: process.env });
process.on("message", async (request: ScriptRequest) => process.send?.(await gateway.run(request)));
process.on("disconnect", () => process.exit());
await gateway.run({ code: 'await call("log_get")', dry_run: true });
process.send?.("ready");
