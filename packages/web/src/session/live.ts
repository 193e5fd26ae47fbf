import type { EventValue, StreamEvent, ToolCall } from "@sumeru/client";
import { isClosing } from "@sumeru/client";

/** The assistant turn that a run is in the middle of. */
export interface OpenTurn {
  content: string;
  reasoning: string;
  toolCalls: ToolCall[];
}

export interface OpenRun {
  id: string;
  /** Its message, while that waits behind another. */
  queued: string | null;
  turn: OpenTurn;
  questions: EventValue<"permission">[];
}

const blank: OpenTurn = { content: "", reasoning: "", toolCalls: [] };

/** The open runs after one more event, in the order in which they were accepted. */
export function advance(runs: OpenRun[], event: StreamEvent): OpenRun[] {
  if (event.event === "run") return [...runs, { id: event.runId, queued: null, turn: blank, questions: [] }];
  if (isClosing(event)) return runs.filter(({ id }) => id !== event.runId);
  return runs.map((run) => (run.id === event.runId ? { ...run, ...changeOf(run, event) } : run));
}

function changeOf({ turn, questions }: OpenRun, { event, value }: StreamEvent): Partial<OpenRun> {
  switch (event) {
    case "queued":
      return { queued: value.content };
    case "turn":
      return { queued: null, turn: blank };
    case "delta": {
      // The client has already dropped any text that a new connection repeats.
      const part = value.kind === "text" ? "content" : "reasoning";
      return { turn: { ...turn, [part]: turn[part] + value.text } };
    }
    case "tool": {
      const call = { ...value, output: null, isError: null, durationMs: null, exitCode: null };
      return { turn: { ...turn, toolCalls: [...turn.toolCalls.filter(({ id }) => id !== call.id), call] } };
    }
    case "permission": {
      const others = questions.filter(({ requestId }) => requestId !== value.requestId);
      return { questions: value.decision ? others : [...others, value] };
    }
    default:
      return {};
  }
}
