export type * from "./memory/contract.ts";
export { openStore } from "./open-store.ts";
export type * from "./store.ts";
