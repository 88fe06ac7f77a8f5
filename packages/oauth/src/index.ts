export { discoverSignIn } from "./discover.ts";
export { createSignIn, type LoginOptions, type SignIn, type SignInOptions, type Target } from "./sign-in.ts";
export type { ConnectionStore } from "./store.ts";
