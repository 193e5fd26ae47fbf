import { createInterface } from "node:readline";
import { ConnectionError, type Session, type StreamEvent, type SumeruClient } from "@sumeru/client";
import { connect } from "../connection/connect.ts";
import { attendRun } from "../conversation/attend-run.ts";
import {
  type ConversationOptions,
  continuedSession,
  missingGateway,
  newSession,
} from "../conversation/choose-session.ts";
import { EventPrinter, jsonLines } from "../conversation/event-printer.ts";
import { reportFailure } from "../failure.ts";
import { counted } from "../terminal/format.ts";
import { type Entry, hasKeyboard, readEntry } from "../terminal/keyboard.ts";
import { note, stderr } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";

const help = `Enter sends. A line that ends in \\ goes on, and a paste is one message.
Ctrl-C cancels the run or clears the line. Ctrl-D or /exit leaves, and /new begins a new session.
Any other /command goes to the agent.`;

export default async function chat(gateway: string | undefined, options: ConversationOptions): Promise<void> {
  const client = connect(options);
  const session = await continuedSession(client, gateway, options);
  const conversation = new Conversation(client, session?.gateway ?? gateway ?? (await missingGateway(client)), options);
  await conversation.open(session);
  if (process.stdin.isTTY && hasKeyboard()) return conversation.converse();
  for await (const line of createInterface({ input: process.stdin })) if (line.trim()) await conversation.say(line);
}

class Conversation {
  #sessionId = "";
  #node: string | undefined;
  /** The runs that open after this event have not been shown. */
  #seen = 0;
  readonly #history: string[] = [];
  readonly #draft = { text: "" };

  constructor(
    private client: SumeruClient,
    private readonly gateway: string,
    private readonly options: ConversationOptions,
  ) {}

  async open(continued: Session | null): Promise<void> {
    const {
      id,
      config,
      turns,
      lastEventId,
      status,
      node = this.options.node,
    } = continued ?? (await newSession(connect(this.options), this.gateway, this.options));
    this.#sessionId = id;
    this.#node = node;
    if (node) this.client = connect({ ...this.options, node });
    this.#seen = lastEventId;
    note(
      oneLine([node, this.gateway, config.cwd, id, turns > 0 && counted(turns, "turn")].filter(Boolean).join(" · ")),
    );
    if (status === "active") await this.#attend(this.client.resume(id)).catch(reportFailure);
  }

  say(content: string): Promise<void> {
    return this.#attend(this.client.send(this.#sessionId, content, { queue: true }));
  }

  async converse(): Promise<void> {
    note("/help lists the keys. Ctrl-D leaves.");
    for (let leaving = false; ; ) {
      const entry = await this.#prompt();
      const text = typeof entry === "string" ? "" : entry.text.trim();
      const isBareInterrupt = entry === "interrupt" && this.#draft.text === "";
      if (entry === "end" || text === "/exit" || text === "/quit" || (leaving && isBareInterrupt)) break;
      leaving = isBareInterrupt;
      if (entry === "interrupt") this.#draft.text = "";
      if (leaving) note("Press Ctrl-C again to leave.");
      else if (text === "/help") note(help);
      else if (text === "/new") await this.open(null).catch(reportFailure);
      else if (text && typeof entry !== "string") await this.say(entry.text).catch((error) => this.#keep(text, error));
    }
    note(
      `Continue with: sumeru chat --session ${oneLine(this.#sessionId + (this.#node ? ` --node ${this.#node}` : ""))}`,
    );
  }

  /** A message that never left stays at the prompt. */
  #keep(text: string, error: unknown): void {
    reportFailure(error);
    if (error instanceof ConnectionError && error.unsent) this.#draft.text = text;
  }

  /** Waits for the person, but gives way to a run that the agent or another caller begins. */
  async #prompt(): Promise<Entry> {
    const waiting = new AbortController();
    const { signal } = waiting;
    const otherRun = this.#nextRun(signal).catch(() => null);
    void otherRun.then((run) => run && waiting.abort());
    stderr.line();
    const prompt = stderr.style.bold("> ");
    const entry = await readEntry({ prompt, history: this.#history, draft: this.#draft, signal });
    waiting.abort();
    const run = entry === "withdrawn" && (await otherRun);
    if (!run) return entry;
    if (run.value.origin === "message") note("Another caller has sent a message.");
    await this.#attend(this.#from(run)).catch(reportFailure);
    return entry;
  }

  async #nextRun(signal: AbortSignal): Promise<Extract<StreamEvent, { event: "run" }> | null> {
    const quietly = { signal, reconnectMs: Number.POSITIVE_INFINITY, onConnection: undefined };
    for await (const event of this.client.follow(this.#sessionId, { after: this.#seen, ...quietly })) {
      if (event.event === "run") return event;
    }
    return null;
  }

  async *#from(opening: StreamEvent): AsyncGenerator<StreamEvent> {
    yield opening;
    yield* this.client.resume(this.#sessionId, { after: opening.id });
  }

  #attend(events: AsyncIterable<StreamEvent>): Promise<void> {
    const { json, verbose, permissions } = this.options;
    const printer = json ? jsonLines : new EventPrinter({ aside: stderr, verbose });
    const print = (event: StreamEvent): void => {
      if (event.event === "run") this.#seen = Math.max(this.#seen, event.id);
      printer.print(event);
    };
    return attendRun(events, { client: this.client, sessionId: this.#sessionId, permissions, printer: { print } });
  }
}
