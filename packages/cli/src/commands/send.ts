import { fstatSync } from "node:fs";
import { maxMessageBytes } from "@sumeru/core";
import { connect } from "../connection/connect.ts";
import { attendRun } from "../conversation/attend-run.ts";
import {
  type ConversationOptions,
  continuedSession,
  missingGateway,
  newSession,
} from "../conversation/choose-session.ts";
import { EventPrinter, jsonLines } from "../conversation/event-printer.ts";
import { CommandError } from "../exit-codes.ts";
import { note, stderr, stdout } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";

const tooLarge = "A message may be 8 MiB. Name the file in the message instead, and the agent will read it.";

interface SendOptions extends ConversationOptions {
  queue?: boolean;
  quiet?: boolean;
  events?: boolean;
}

export default async function send(first: string | undefined, rest: string[], options: SendOptions): Promise<void> {
  let client = connect(options);
  const { json, events, quiet, verbose, queue, permissions } = options;
  // A session knows its gateway, so the first word may then be the message's.
  const continues = options.session !== undefined || options.continue;
  const isText = first !== undefined && continues && !(await client.instance()).gateways.includes(first);
  const [gateway, words] = isText ? [undefined, [first, ...rest]] : [first, rest];

  const continued = await continuedSession(client, gateway, options);
  const target = continued ?? gateway ?? (await missingGateway(client));
  const content = await messageFrom(words, quiet);
  const { id: sessionId, node } = typeof target === "string" ? await newSession(client, target, options) : target;
  if (node) client = connect({ ...options, node });
  if (!quiet) note(oneLine(`Session ${sessionId}${node ? ` on node ${node}` : ""}`));

  const readable = json ? { print() {} } : new EventPrinter({ aside: quiet ? null : stderr, verbose });
  await attendRun(client.send(sessionId, content, { queue }), {
    client,
    sessionId,
    permissions,
    printer: events ? jsonLines : readable,
    onResult: (result) => json && stdout.json({ sessionId, node, ...result }),
  });
}

/** With text, stdin is read only when asked for: a script's own stdin may never end, or hold its next line. */
export async function messageFrom(words: string[], quiet: boolean | undefined): Promise<string> {
  const at = words.length === 0 ? 0 : words.indexOf("-");
  const stdin = fstatSync(0);
  if (at < 0 && !quiet && (stdin.isFIFO() || stdin.isFile())) note('Stdin was not read. Add "-" to send it too.');
  const parts = at < 0 ? [words] : [words.slice(0, at), [await readStdin()], words.slice(at + 1)];
  const content = parts.flatMap((part) => part.join(" ") || []).join("\n\n");
  if (content.trim() === "") throw new CommandError("The message is empty. Give text, or pipe some in.", "usage");
  return content;
}

async function readStdin(): Promise<string> {
  if (process.stdin.isTTY) note("Type the message, and end it with Ctrl-D.");
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    bytes += chunk.length;
    if (bytes > maxMessageBytes) throw new CommandError(tooLarge, "usage");
    chunks.push(chunk);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new CommandError("Stdin is not UTF-8 text. Convert it, for example with `iconv -f GB18030`.", "usage");
  }
}
