import { builtin } from "./adapter.ts";

export { z } from "zod";
export { type Agent, type AgentOptions, createAgent } from "./standalone.ts";
export { defineTool, type Tool, type ToolContext, type ToolResult } from "./tools/tool.ts";
export { builtin };

export default builtin();
