import type { AgentEvent, Tokens } from "@sumeru/core";
import type { AssistantFrame, StreamEvent, Usage, UserFrame } from "./protocol.ts";
import { toolOutcomes } from "./tool-result.ts";

/** The last response waits this long for the result, so that the two are written to disk together. */
const resultWaitMs = 50;

interface Response {
  id: string;
  streamed: boolean;
  /** The model has said all of it. Its tools may have finished earlier, or may still run. */
  complete: boolean;
  /** Why the model stopped before it had finished. Claude Code then asks it to go on, or to begin anew. */
  unfinished?: "cut off" | "refused";
  usage: Usage;
  /** Of the responses that this one continues. */
  earlier: Usage[];
  hasCalls?: boolean;
  runningTools: Set<string>;
  /** The kinds of block that have text so far. */
  said: Set<string>;
}

/** Turns the main conversation into events, with one turn for each model response. */
export class Responses {
  /** Whether any response had text or a tool call. */
  answered = false;
  private open: Response | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly emit: (event: AgentEvent) => void) {}

  stream(event: StreamEvent): void {
    if (event.type === "message_start") this.begin(event.message, true);
    if (!this.open) return;
    if (event.type === "content_block_start") this.separate(event.content_block.type);
    else if (event.type === "content_block_delta") {
      if (event.delta.type === "text_delta") this.say("text", event.delta.text);
      else if (event.delta.type === "thinking_delta") this.say("thinking", event.delta.thinking);
    } else if (event.type === "message_delta") {
      Object.assign(
        this.open.usage,
        Object.fromEntries(Object.entries(event.usage ?? {}).filter(([, count]) => count)),
      );
      this.stop(this.open, event.delta.stop_reason);
    }
  }

  assistant({ message, error }: AssistantFrame): void {
    // A failure is reported by the result that follows.
    if (error) return;
    const response = this.open?.id === message.id ? this.open : this.begin(message, false);
    for (const block of message.content) {
      if (block.type === "tool_use") {
        this.answered = true;
        response.hasCalls = true;
        response.runningTools.add(block.id);
        this.emit({ type: "tool-start", id: block.id, tool: block.name, input: block.input });
      } else if (!response.streamed && (block.type === "text" || block.type === "thinking")) {
        this.separate(block.type);
        this.say(block.type, block.type === "text" ? block.text : block.thinking);
      }
    }
  }

  toolResults(frame: UserFrame): void {
    for (const outcome of toolOutcomes(frame)) {
      if (this.open?.runningTools.delete(outcome.id)) this.emit({ type: "tool-update", ...outcome });
    }
    this.endIfDone();
  }

  /** Ends the open turn, whole or not. */
  close(event: Extract<AgentEvent, { type: "turn-end" | "retry" }>): void {
    clearTimeout(this.timer);
    this.open = undefined;
    this.emit(event);
  }

  /** Ends the open turn, if the model finished it. */
  end(): void {
    if (this.open?.complete)
      this.close({ type: "turn-end", tokens: tokensOf([...this.open.earlier, this.open.usage]) });
  }

  private begin({ id, usage }: { id: string; usage?: Usage }, streamed: boolean): Response {
    this.end();
    const before = this.open;
    // The rest of an answer joins its start, or the run's last turn would hold only a part of it.
    const earlier = before?.unfinished === "cut off" ? [...before.earlier, before.usage] : [];
    if (before && earlier.length === 0) {
      const message = before.unfinished ? "The model refused to go on." : "The model's response broke off.";
      this.close({ type: "retry", message });
    }
    const complete = !streamed;
    this.open = { id, streamed, complete, usage: { ...usage }, earlier, runningTools: new Set(), said: new Set() };
    return this.open;
  }

  private stop(response: Response, reason: string | null): void {
    const isCutOff = reason === "max_tokens" || reason === "model_context_window_exceeded";
    if (reason === "refusal") response.unfinished = "refused";
    else if (isCutOff && !response.hasCalls) response.unfinished = "cut off";
    else response.complete = true;
    if (reason === "end_turn") this.timer = setTimeout(() => this.endIfDone(), resultWaitMs);
    else this.endIfDone();
  }

  /** A response that was not streamed gives no sign of its last block, so it ends when the next thing begins. */
  endIfDone(): void {
    if (this.open?.streamed && this.open.runningTools.size === 0) this.end();
  }

  private separate(kind: string): void {
    if (this.open?.said.has(kind)) this.say(kind, "\n\n");
  }

  private say(kind: string, text: string): void {
    if (!text) return;
    this.open?.said.add(kind);
    this.answered ||= kind === "text";
    this.emit({ type: kind === "text" ? "text" : "reasoning", text });
  }
}

function tokensOf(usages: Usage[]): Tokens | null {
  const total = (key: keyof Usage): number => usages.reduce((sum, usage) => sum + (usage[key] ?? 0), 0);
  const input = total("input_tokens") + total("cache_read_input_tokens") + total("cache_creation_input_tokens");
  const output = total("output_tokens");
  // No model read what Claude Code wrote itself, such as a slash command's output.
  return input + output > 0 ? { input, output } : null;
}
