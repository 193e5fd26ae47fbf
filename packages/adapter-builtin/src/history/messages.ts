import { shorten, type ToolCall, type Turn } from "@sumeru/core";
import type { SentCall } from "../model/wire.ts";
import type { Cut } from "./cut.ts";

export type Message =
  | { role: "user"; content: string }
  | { role: "assistant"; content: string; reasoning: string; tool_calls?: SentCall[] }
  | { role: "tool"; tool_call_id: string; content: string };

const droppedOutput = "[Dropped, because the context is full. Ask for a smaller part if you need it.]";
const missingOutput = "[This call was interrupted. It may or may not have taken effect.]";
const shortTextLength = 1000;

/** In this machine's time zone. */
export function dayOf({ timestamp }: Turn): string {
  const time = new Date(timestamp);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The turns under a cut. A bound inside a run spares that run's message, without which the rest makes no sense. */
export function visibleTurns(turns: Turn[], cut: Cut): Turn[] {
  const [keptMessage, wholeMessage] = [cut.turns, cut.text].map((bound) =>
    turns.findLast(({ role, index }) => role === "user" && index <= bound),
  );
  return turns
    .filter((turn) => turn.index >= cut.turns || turn === keptMessage)
    .map((turn) => (turn.index < cut.output ? withoutOutput(turn) : turn))
    .map((turn) => (turn.index < cut.text && turn !== wholeMessage ? shortened(turn) : turn));
}

function withoutOutput(turn: Turn): Turn {
  const drop = (call: ToolCall) =>
    (call.output?.length ?? 0) > droppedOutput.length ? { ...call, output: droppedOutput } : call;
  return turn.toolCalls ? { ...turn, toolCalls: turn.toolCalls.map(drop) } : turn;
}

function shortened(turn: Turn): Turn {
  const toolCalls = turn.toolCalls?.map((call) => ({
    ...call,
    input: JSON.parse(
      JSON.stringify(call.input, (_key, value) =>
        typeof value === "string" ? shorten(value, shortTextLength) : value,
      ),
    ),
  }));
  return {
    ...turn,
    content: shorten(turn.content, shortTextLength),
    reasoning: shorten(turn.reasoning ?? "", shortTextLength),
    toolCalls: toolCalls ?? null,
  };
}

export function messagesOf(turns: Turn[], firstDay: string): Message[] {
  const messages: Message[] = [];
  let day = firstDay;
  for (const turn of turns) {
    if (turn.role === "assistant") {
      messages.push(...responseOf(turn));
      continue;
    }
    // A new date goes here, since in the system prompt it would cost the whole cache.
    const content = dayOf(turn) === day ? turn.content : `[The date is now ${dayOf(turn)}.]\n${turn.content}`;
    day = dayOf(turn);
    const previous = messages.at(-1);
    // After a run that failed. Many chat templates refuse two user messages in a row.
    if (previous?.role === "user") previous.content += `\n\n${content}`;
    else messages.push({ role: "user", content });
  }
  return messages;
}

/** A fork may hold another agent's calls, whose ids and names OpenAI's API would refuse as they are. */
function responseOf({ content, reasoning, toolCalls }: Turn): Message[] {
  const response = { role: "assistant", content, reasoning: reasoning ?? "" } as const;
  if (!toolCalls?.length) return [response];
  const idOf = (call: ToolCall) => call.id.slice(-40);
  const tool_calls = toolCalls.map((call) => ({
    id: idOf(call),
    type: "function" as const,
    function: { name: call.tool.replaceAll(/[^\w-]/g, "_").slice(0, 64) || "unknown", arguments: argumentsOf(call) },
  }));
  const results = toolCalls.map(
    (call): Message => ({ role: "tool", tool_call_id: idOf(call), content: call.output ?? missingOutput }),
  );
  return [{ ...response, tool_calls }, ...results];
}

const isObject = (value: unknown): value is object => !!value && typeof value === "object" && !Array.isArray(value);

/**
 * Always an object, since local servers refuse a conversation that holds broken arguments.
 * Keys are in the order of a bundle's CBOR, so that an imported session gives the same bytes.
 */
function argumentsOf({ input }: ToolCall): string {
  const byKey = ([a]: [string, unknown], [b]: [string, unknown]) => a.length - b.length || (a < b ? -1 : 1);
  return JSON.stringify(isObject(input) ? input : {}, (_key, value) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(byKey)) : value,
  );
}
