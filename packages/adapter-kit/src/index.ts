export { endLeftovers } from "./ledger.ts";
export { lineSplitter } from "./lines.ts";
export { type AgentProcess, type ProcessTree, startProcess, startTree } from "./process.ts";
export { commandSchema, findProgram, unlessInstalled } from "./program.ts";
export { proxyUrlFor } from "./proxy.ts";
export { isWithin } from "./within.ts";
