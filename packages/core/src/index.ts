export * from "./adapter.ts";
export * from "./errors.ts";
export * from "./event-names.ts";
export * from "./events.ts";
export * from "./replies.ts";
export * from "./requests.ts";
export * from "./session.ts";
export * from "./turn.ts";
