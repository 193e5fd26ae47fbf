import type { AssistantFrame, UserFrame } from "./protocol.ts";
import { toolOutcomes } from "./tool-result.ts";

/** Turns what subagents say and do into notes, so that it is recorded but never taken for the answer. */
export class Subagents {
  /** Tool calls that have no result yet, as text, by id. */
  private readonly calls = new Map<string, string>();

  constructor(private readonly note: (text: string) => void) {}

  assistant({ message, task_description }: AssistantFrame): void {
    const who = task_description ? `The subagent "${task_description}"` : "A subagent";
    for (const block of message.content) {
      if (block.type === "text" && block.text) this.note(`${who} said:\n${block.text}`);
      else if (block.type === "thinking" && block.thinking) this.note(`${who} thought:\n${block.thinking}`);
      else if (block.type === "tool_use") {
        this.calls.set(block.id, `${who} called ${block.name} with ${JSON.stringify(block.input)}`);
      }
    }
  }

  toolResults(frame: UserFrame): void {
    for (const { id, output, isError } of toolOutcomes(frame)) {
      const call = this.calls.get(id);
      if (this.calls.delete(id)) this.note(`${call}, which ${isError ? "failed" : "gave"}:\n${output}`);
    }
  }

  /** Notes the calls that will get no result. */
  flush(): void {
    for (const call of this.calls.values()) this.note(`${call}, which did not finish.`);
    this.calls.clear();
  }
}
