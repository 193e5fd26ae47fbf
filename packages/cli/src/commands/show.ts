import type { Session, Turn } from "@sumeru/client";
import { type ClientOptions, connect } from "../connection/connect.ts";
import { findSession } from "../connection/find-session.ts";
import { toolResult, toolStart } from "../conversation/tool-calls.ts";
import { counted, dollars, localTime } from "../terminal/format.ts";
import { stdout } from "../terminal/output.ts";
import { escaped, oneLine, safe } from "../terminal/safe-text.ts";

interface ShowOptions extends ClientOptions {
  from: number;
  limit?: number;
  verbose?: boolean;
}

export default async function show(name: string, options: ShowOptions): Promise<void> {
  const { from, limit = Number.POSITIVE_INFINITY, verbose = false, json } = options;
  const client = connect(options);
  const session = await findSession(client, name);
  // The JSON is written a turn at a time too, since a session can be larger than memory.
  stdout.write(json ? `{"session":${escaped(JSON.stringify(session))},"turns":[` : `${heading(session)}\n`);
  let shown = 0;
  for await (const turn of client.turns(session.id, { offset: from })) {
    stdout.write(json ? `${shown > 0 ? "," : ""}\n${escaped(JSON.stringify(turn))}` : `\n${body(turn, verbose)}\n`);
    if (process.stdout.writableNeedDrain) await stdout.flushed();
    if (++shown >= limit) break;
  }
  if (json) stdout.write("\n]}\n");
}

function heading({ id, gateway, status, turns, tokens, costUsd, config, forkedFrom }: Session): string {
  const used = tokens.input + tokens.output;
  const facts = [
    gateway,
    config.model,
    status,
    counted(turns, "turn"),
    used > 0 && counted(used, "token"),
    costUsd !== null && dollars(costUsd),
    config.cwd,
    forkedFrom && `forked from ${forkedFrom.sessionId} at turn ${forkedFrom.atTurn}`,
  ];
  return `${stdout.style.bold(oneLine(id))}\n${stdout.style.dim(oneLine(facts.filter(Boolean).join(" · ")))}`;
}

function body({ index, role, timestamp, partial, reasoning, content, toolCalls }: Turn, verbose: boolean): string {
  const { bold, dim, green, cyan, yellow } = stdout.style;
  const paint = { user: green, assistant: cyan, system: yellow }[role];
  return [
    `${bold(paint(`#${index} ${role}`))} ${dim(localTime(timestamp) + (partial ? " (cut short)" : ""))}`,
    verbose && reasoning && dim(safe(reasoning).trim()),
    safe(content).trimEnd(),
    ...(toolCalls ?? []).flatMap((call) => [
      toolStart(call, stdout, verbose),
      toolResult(call, stdout, verbose, false),
    ]),
  ]
    .filter(Boolean)
    .join("\n");
}
