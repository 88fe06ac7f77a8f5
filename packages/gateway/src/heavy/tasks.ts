// The entry point of the threads that run a call's heavy steps.
import { deserialize, serialize } from "node:v8";
import { selectFrom } from "@toolrail/schema-core/calls";
import { serveTasks } from "@toolrail/workers/pool";
import { checkCall } from "./check-call.ts";

// Values travel as text or bytes, so that the event loop can wait for its caller's turn before it unpacks them.
const tasks = {
  select: (json: string, expression: string) => JSON.stringify(selectFrom(JSON.parse(json), expression)),
  checkArguments: (call: Uint8Array): Uint8Array => serialize(checkCall(deserialize(call))),
};

export type CallTasks = typeof tasks;

serveTasks(tasks);
