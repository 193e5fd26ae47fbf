import type { ToolCallContent, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { AgentEvent } from "@sumeru/core";
import { textOfContent } from "./content.ts";

/** A command may print without end, and no model reads a hundredth of this. */
const terminalLimit = 16 * 2 ** 20;

/** One tool call, put together from its reports. Each report replaces the fields that it has. */
export class ToolCall {
  readonly id: string;
  tool: string;
  #fields: Pick<ToolCallUpdate, "status" | "title" | "locations" | "rawInput" | "rawOutput"> = {};
  /** The content that it was proposed with, such as an edit's diff. */
  #proposal: ToolCallContent[] = [];
  #result: ToolCallContent[] | undefined;
  #terminal: string | undefined;
  #exitCode: unknown;

  constructor(first: ToolCallUpdate, name?: string | null) {
    const kind = first.kind === "other" ? null : first.kind;
    this.id = first.toolCallId;
    this.tool = name ?? kind ?? first.title ?? "tool";
    this.merge(first, true);
  }

  merge(report: ToolCallUpdate, isProposal = report.status === "pending"): void {
    const { name, content, _meta, status, title, locations, rawInput, rawOutput } = report;
    const given = Object.entries({ status, title, locations, rawInput, rawOutput });
    Object.assign(this.#fields, Object.fromEntries(given.filter(([, value]) => value !== undefined && value !== null)));
    this.tool = name ?? this.tool;
    if (content && isProposal && !this.isSettled) this.#proposal = content;
    else if (content) this.#result = content;
    // Zed's convention for a terminal that the agent runs by itself.
    const printed = field(_meta, "terminal_output", "data");
    if (typeof printed === "string" && (this.#terminal?.length ?? 0) <= terminalLimit) {
      this.#terminal = (this.#terminal ?? "") + printed;
      if (this.#terminal.length > terminalLimit) this.#terminal += "\n[Sumeru kept no more of this output.]";
    }
    this.#exitCode = field(_meta, "terminal_exit", "exit_code") ?? this.#exitCode;
  }

  get isSettled(): boolean {
    return this.#fields.status === "completed" || this.#fields.status === "failed";
  }

  /** The arguments, or else all that the agent showed of them. */
  get input(): unknown {
    const { rawInput, title, locations } = this.#fields;
    if (rawInput !== undefined) return rawInput;
    const detail = textOfContent(this.#proposal);
    const paths = locations?.map(({ path }) => path) ?? [];
    return { title: title ?? null, ...(paths.length > 0 && { paths }), ...(detail && { detail }) };
  }

  toStart(): AgentEvent {
    return { type: "tool-start", id: this.id, tool: this.tool, input: this.input };
  }

  /** All that is known of it so far. */
  toUpdate(): AgentEvent {
    const { status, rawOutput } = this.#fields;
    const codes = [this.#exitCode, ...exitCodePaths.map((path) => field(rawOutput, ...path))];
    const exitCode = codes.find((code): code is number => Number.isSafeInteger(code)) ?? null;
    const isError = this.isSettled ? status === "failed" || Boolean(exitCode) : null;
    const { id, tool, input } = this;
    return { type: "tool-update", id, tool, input, output: this.#output(), isError, exitCode };
  }

  #output(): string | null {
    const { rawOutput } = this.#fields;
    // Codex gives a command's whole output here, and only some of it as terminal text.
    const whole = field(rawOutput, "aggregated_output");
    if (typeof whole === "string") return whole;
    const shown = [this.#terminal, textOfContent(this.#result ?? [])].filter(Boolean).join("\n");
    if (shown) return shown;
    if (rawOutput !== undefined) return typeof rawOutput === "string" ? rawOutput : JSON.stringify(rawOutput);
    if (this.#result || this.#terminal !== undefined) return "";
    const edits = this.#fields.status === "completed" ? this.#proposal.filter(({ type }) => type === "diff") : [];
    return textOfContent(edits) || null;
  }
}

/** Where agents put a command's exit code in `rawOutput`. */
const exitCodePaths = [["exit_code"], ["exitCode"], ["metadata", "exit"]];

const field = (value: unknown, ...path: string[]): unknown => path.reduce((inner, key) => Object(inner)[key], value);
