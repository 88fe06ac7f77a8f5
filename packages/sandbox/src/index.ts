export { type Limits, SandboxError } from "./machine.ts";
export { type CallGuest, checkGuestValue, type SandboxOptions, withSandbox } from "./sandbox.ts";
