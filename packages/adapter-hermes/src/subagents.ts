// Hermes runs subagents in the background, and tells its model that their reports will come as a message. Its terminal
// and its chat gateway send that message. Over ACP nothing does, and nothing tells of their work but the database.
import { setTimeout as sleep } from "node:timers/promises";
import type { PastMessage, Run } from "@sumeru/core";
import type { Message, StoredConversation } from "./database.ts";
import { pastMessages } from "./past-messages.ts";
import { parseJson } from "./tool-result.ts";

const pollMs = 250;

interface Report {
  status?: string;
  summary?: string | null;
  error?: string | null;
}

/** The subagents of one run. */
export class Subagents {
  /** The ids of the delegations whose reports the model has not had. */
  #awaited: string[] = [];

  constructor(
    private readonly stored: StoredConversation,
    private readonly run: Run,
    /** The last message before those that are not yet noted. */
    private after: number,
  ) {}

  get areAwaited(): boolean {
    return this.#awaited.length > 0;
  }

  /** Finds the delegations among a prompt's messages. */
  expect(messages: Message[]): void {
    const ids = messages.flatMap(({ role, content }) =>
      role === "tool" && content?.startsWith('{"status": "dispatched"') ? Object(parseJson(content)).delegation_id : [],
    );
    this.#awaited = ids.filter(Boolean);
  }

  /** Waits for them all, and gives the message that the model was promised. */
  async reports(signal: AbortSignal): Promise<string> {
    const read = () => this.stored.delegations(this.#awaited);
    while (read().some(({ result }) => result === null)) await sleep(pollMs, undefined, { signal });
    const reports = read().flatMap(({ id, result }) => {
      const whole: Report & { results?: Report[] } = Object(parseJson(result ?? ""));
      return (whole.results?.length ? whole.results : [whole]).map(
        ({ status = "failed", summary, error }, at) =>
          `Task ${at + 1} of ${id} (${status}):\n${[summary, error].filter(Boolean).join("\n")}`,
      );
    });
    this.#awaited = [];
    return ["[Your subagents have ended. These are their reports, and not the user's words.]", ...reports].join("\n\n");
  }

  /** Records what they have said and done as notes, so that it is never taken for the answer. */
  note(): void {
    const all = this.stored.subagentsAfter(this.after);
    for (const [at, rows] of all.entries()) {
      const who = all.length > 1 ? `Subagent ${at + 1}` : "A subagent";
      const said = pastMessages(rows, [], true).filter(({ role }) => role === "assistant");
      for (const text of said.flatMap(deedsOf)) this.run.emit({ type: "note", text: `${who} ${text}` });
      this.after = Math.max(this.after, rows.at(-1)?.id ?? 0);
    }
  }
}

function deedsOf({ reasoning, content, toolCalls }: PastMessage): string[] {
  const calls = (toolCalls ?? []).map(({ tool, input, output, isError }) => {
    const outcome = output === undefined ? "did not finish." : `${isError ? "failed" : "gave"}:\n${output}`;
    return `called ${tool} with ${JSON.stringify(input)}, which ${outcome}`;
  });
  return [...(reasoning ? [`thought:\n${reasoning}`] : []), ...(content ? [`said:\n${content}`] : []), ...calls];
}
