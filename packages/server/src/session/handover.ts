import { shorten, type ToolCall, type Turn } from "@sumeru/core";

/** What is left of each tool input and output when the whole conversation does not fit. */
const toolTextLength = 2000;
const readAhead = 32;

/** Follows a preface that is sent by itself. It asks nothing of later replies, as the model may never see the command. */
export const commandComesNext =
  "The new message follows by itself, and is to be handled as usual. Reply to this one with no tool call, and only: Ready.";

interface Handover {
  /** Goes before the message. */
  preface: string;
  /** The system turn that says so. */
  note: string;
}

/**
 * The first `count` turns, as text for an agent that has not seen them. If they are over the budget,
 * long tool inputs and outputs are shortened, and then the oldest turns but the first are left out.
 * Only what can fit is read, so the cost does not grow with the session.
 */
export function handOver(turnsFrom: (index: number) => Iterable<Turn>, count: number, budget: number): Handover {
  const short = (turn: Turn): string => renderShort(turn, budget);
  const [first] = turnsFrom(0);
  if (!first) throw new Error("A handover needs at least one turn");

  const newest: Turn[] = [];
  let room = budget - Buffer.byteLength(short(first));
  for (const turn of backwards(turnsFrom, count)) {
    room -= Buffer.byteLength(short(turn));
    if (room < 0) break;
    newest.push(turn);
  }
  const kept = [first, ...newest.reverse()];
  const leftOut = count - kept.length;
  const whole = leftOut === 0 ? kept.map((turn) => render(turn, budget, budget)) : null;
  const fits = whole !== null && Buffer.byteLength(whole.join("")) <= budget;
  const parts = fits ? whole : kept.map(short);
  if (leftOut > 0) parts.splice(1, 0, `[${leftOut} turns are left out here]\n`);

  const extent = fits
    ? `all ${count} earlier turns`
    : `${kept.length} of ${count} earlier turns, with long text shortened`;
  return {
    preface:
      "You are taking over a conversation that began elsewhere. Its record follows: the assistant's turns " +
      "count as your own, and its tool calls have already run. Then answer the new message that comes after it.\n\n" +
      `<conversation>\n${parts.join("")}</conversation>\n\n`,
    note: `Handover: the agent did not have this conversation, so it was given ${extent} from the record.`,
  };
}

/** The unanswered messages between two turns, for an agent that knows the rest. Null if there are none. */
export function catchUp(
  turnsFrom: (index: number) => Iterable<Turn>,
  after: number,
  before: number,
  budget: number,
): Handover | null {
  const parts: string[] = [];
  let room = budget;
  for (let index = before - 1; index > after; index--) {
    const [turn] = turnsFrom(index);
    if (turn?.role !== "user") break;
    const part = renderShort(turn, budget);
    room -= Buffer.byteLength(part);
    if (room < 0) break;
    parts.unshift(part);
  }
  if (parts.length === 0) return null;
  return {
    preface:
      "These earlier messages got no answer, and may not have reached you. Act on them only as far as " +
      `the new message that comes after them asks you to.\n\n<conversation>\n${parts.join("")}</conversation>\n\n`,
    note: "Handover: the agent may have missed what was sent since its last answer, so it was given that from the record.",
  };
}

/** From the turn before `count` down to the second. */
function* backwards(turnsFrom: (index: number) => Iterable<Turn>, count: number): Generator<Turn> {
  for (let end = count; end > 1; end -= readAhead) {
    const window: Turn[] = [];
    for (const turn of turnsFrom(Math.max(1, end - readAhead))) {
      if (turn.index >= end) break;
      window.push(turn);
    }
    yield* window.reverse();
  }
}

/** A character is at most three bytes of UTF-8, so no shortened turn takes more than half of the budget. */
function renderShort(turn: Turn, budget: number): string {
  return render(turn, toolTextLength, Math.floor(budget / 6) - 100);
}

function render(turn: Turn, mostToolText: number, mostInAll: number): string {
  const calls = (turn.toolCalls ?? []).map((call) => renderCall(call, mostToolText));
  const body = shorten([quote(turn.content), ...calls].join("\n"), mostInAll);
  return `<turn role="${turn.role}"${turn.partial ? ' cut-short="true"' : ""}>\n${body}\n</turn>\n`;
}

function renderCall({ tool, input, output, isError }: ToolCall, most: number): string {
  const result = output === null ? "(no result)" : shorten(output, most);
  const text = `${tool} ${shorten(JSON.stringify(input), most)}\n${isError ? "Failed" : "Result"}: ${result}`;
  return `<tool-call>\n${quote(text)}\n</tool-call>`;
}

/** Recorded text, such as a web page in a tool's output, must not be able to pose as a turn. */
function quote(text: string): string {
  return text.replaceAll(/<(?=\/?(conversation|turn|tool-call)\b)/gi, "&lt;");
}
