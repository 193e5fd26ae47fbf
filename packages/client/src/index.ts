export type {
  ClosingEvent,
  Decision,
  ErrorCode,
  EventValue,
  ExportFormat,
  FleetNode,
  Gateway,
  Memory,
  Reply,
  Role,
  SearchHit,
  SearchRequest,
  Session,
  StoredEvent,
  StreamEvent,
  Summary,
  ToolCall,
  Turn,
} from "@sumeru/core";
export { isClosing, SumeruError } from "@sumeru/core";
export {
  type Answer,
  type AskOptions,
  type ClientOptions,
  type Events,
  type SendOptions,
  SumeruClient,
} from "./client.ts";
export { type CallOptions, defaultUrl } from "./connection.ts";
export type { Download } from "./download.ts";
export { ConnectionError } from "./errors.ts";
export { memoryProjects, ProjectMemory } from "./memory.ts";
export { resultOf } from "./result.ts";
export type { StreamOptions } from "./resume.ts";
export type { HttpReply, HttpRequest, Transport, Upload } from "./transport.ts";
