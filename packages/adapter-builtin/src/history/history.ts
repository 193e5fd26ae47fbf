import { setImmediate as nextTick } from "node:timers/promises";
import type { Turn } from "@sumeru/core";
import { type Cut, cutIn, noCut } from "./cut.ts";
import { dayOf, type Message, messagesOf, visibleTurns } from "./messages.ts";

/** On the safe side for English, code and Chinese alike. */
const bytesPerToken = 3;

/** The conversation as the model sees it. It follows from the record alone. */
export class History {
  turns: Turn[] = [];
  cut = noCut;
  firstDay = "";
  #next = 0;

  /** Reads the turns that have been recorded since the last call. */
  async catchUp(getTurns: (from: number) => Iterable<Turn>): Promise<void> {
    for (const turn of getTurns(this.#next)) {
      this.firstDay ||= dayOf(turn);
      this.#next = turn.index + 1;
      if (isWhole(turn)) this.turns.push(turn);
      const cut = cutIn(turn);
      if (cut) {
        this.cut = cut;
        this.turns = visibleTurns(this.turns, cut);
      }
      // A long record must not stall other sessions' streams.
      if (this.#next % 128 === 0) await nextTick();
    }
  }

  messages(cut: Cut): Message[] {
    return messagesOf(visibleTurns(this.turns, cut), this.firstDay);
  }

  size(cut: Cut): number {
    return bytesOf(this.messages(cut));
  }

  /** A request's size under a cut: the provider's last count, and an estimate of what has changed since. */
  tokens(cut: Cut, fixedBytes: number): number {
    const at = this.turns.findLastIndex(({ tokens }) => tokens);
    const counted = this.turns[at]?.tokens?.input ?? fixedBytes / bytesPerToken;
    const added = bytesOf(messagesOf(this.turns.slice(Math.max(at, 0)), this.firstDay));
    const removed = cut === this.cut ? 0 : this.size(this.cut) - this.size(cut);
    return counted + (added - removed) / bytesPerToken;
  }
}

const bytesOf = (messages: Message[]): number => Buffer.byteLength(JSON.stringify(messages));

/** A response with tool calls had arrived whole even if its turn was cut short, and those calls may have had effects. */
function isWhole({ role, content, toolCalls, partial }: Turn): boolean {
  return role === "user" || (role === "assistant" && (!!toolCalls?.length || (content !== "" && !partial)));
}
