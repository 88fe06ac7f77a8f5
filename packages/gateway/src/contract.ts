export { gradeStoreContract } from "./stores/grades-contract.ts";
