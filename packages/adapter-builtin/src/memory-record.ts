import { type AgentEvent, type NewTurn, type Role, type Turn, textTurn } from "@sumeru/core";

/** Stands in for the house's record when the agent runs by itself. Its turns are in no store, and so have no hash. */
export class MemoryRecord {
  #open: NewTurn | null = null;
  readonly #notes: string[] = [];

  constructor(readonly turns: Turn[]) {}

  addText(role: Role, content: string): void {
    this.#add(textTurn(role, content));
  }

  take(event: AgentEvent): void {
    if (event.type === "note") this.#notes.push(event.text);
    else if (event.type === "retry") this.endTurn({ partial: true });
    else if (event.type === "turn-end") this.endTurn({ tokens: event.tokens ?? null });
    else if (event.type !== "cost") {
      this.#open ??= textTurn("assistant", "");
      const turn = this.#open;
      if (event.type === "tool-start") {
        const { id, tool, input } = event;
        const call = { id, tool, input, output: null, isError: null, durationMs: null, exitCode: null };
        turn.toolCalls = [...(turn.toolCalls ?? []), call];
      } else if (event.type === "tool-update") {
        const { output, isError, exitCode = null, durationMs } = event;
        Object.assign(turn.toolCalls?.at(-1) ?? {}, { output, isError, exitCode, durationMs });
      } else if (event.type === "text") turn.content += event.text;
      else turn.reasoning = (turn.reasoning ?? "") + event.text;
    }
  }

  endTurn(ending: Partial<NewTurn>): void {
    if (this.#open) this.#add({ ...this.#open, ...ending });
    this.#open = null;
    for (const note of this.#notes.splice(0)) this.addText("system", note);
  }

  #add(turn: NewTurn): void {
    this.turns.push({ ...turn, index: this.turns.length, hash: "" });
  }
}
