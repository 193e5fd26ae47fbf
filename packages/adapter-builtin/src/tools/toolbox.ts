import { messageOf, type Run } from "@sumeru/core";
import { z } from "zod";
import type { Call } from "../model/reply.ts";
import type { ToolDefinition } from "../model/wire.ts";
import { clip } from "./output.ts";
import type { Tool, ToolContext, ToolResult } from "./tool.ts";

type Workplace = Omit<ToolContext, "signal" | "permit">;

/** The tools that a model is offered, and the running of its calls. */
export class Toolbox {
  readonly definitions: ToolDefinition[];
  readonly #tools: Map<string, Tool>;

  constructor(tools: Tool[]) {
    this.#tools = new Map(tools.map((tool) => [tool.name, tool]));
    this.definitions = [...this.#tools.values()].map(({ name, description, input }) => {
      const { $schema, ...parameters } = z.toJSONSchema(input, { io: "input" });
      return { type: "function", function: { name, description, parameters } };
    });
  }

  /** Runs a call and records it. Whatever goes wrong is the call's result, unless the run itself has been stopped. */
  async run(call: Call, run: Run, workplace: Workplace): Promise<void> {
    run.signal.throwIfAborted();
    const { id, name } = call;
    const input = inputOf(call);
    run.emit({ type: "tool-start", id, tool: name, input });

    let start = performance.now();
    const permit = async (details?: object): Promise<void> => {
      const decision = await run.askPermission({ tool: name, input: { ...(input as object), ...details } });
      start = performance.now();
      if (decision !== "allow") throw new Error("Permission was not given, so this call did not run.");
    };
    const result = await this.#perform(name, input, { ...workplace, signal: run.signal, permit }).catch(
      (error): ToolResult => ({ output: messageOf(error), isError: true }),
    );
    const { output, isError = false, exitCode } = result;
    run.emit({
      type: "tool-update",
      id,
      output: clip(output),
      isError,
      exitCode,
      durationMs: Math.round(performance.now() - start),
    });
    run.signal.throwIfAborted();
  }

  async #perform(name: string, input: unknown, context: ToolContext): Promise<ToolResult> {
    const tool = this.#tools.get(name);
    if (!tool) throw new Error(`There is no tool "${name}". The tools are: ${[...this.#tools.keys()].join(", ")}.`);
    if (typeof input === "string") {
      const hint = "If they were cut off, do the work in smaller steps.";
      throw new Error(`The arguments are not a JSON object. ${hint} They began: ${input.slice(0, 500)}`);
    }
    const checked = tool.input.safeParse(input);
    if (!checked.success) throw new Error(`The arguments are not valid:\n${z.prettifyError(checked.error)}`);
    if (tool.asks !== false) await context.permit();
    const result = (await tool.run(checked.data, context)) ?? "";
    return typeof result === "string"
      ? { output: result }
      : { ...result, output: result.output ?? JSON.stringify(result) };
  }
}

/** Broken arguments are recorded as the text that they were. */
function inputOf(call: Call): unknown {
  try {
    return JSON.parse(call.arguments.trim() || "{}");
  } catch {
    return call.arguments;
  }
}
