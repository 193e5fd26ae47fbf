import { isClosing, type Reply, resultOf, type StreamEvent, type SumeruClient } from "@sumeru/client";
import { exitCodes } from "../exit-codes.ts";
import { reportFailure } from "../failure.ts";
import { note } from "../terminal/output.ts";
import { Progress } from "../terminal/progress.ts";
import type { Printer } from "./event-printer.ts";
import { type Policy, Questions } from "./questions.ts";

interface Attendance {
  client: SumeruClient;
  sessionId: string;
  printer: Printer;
  permissions?: Policy;
  /** Called with the result of a run that is done, even if a question then fails the command. */
  onResult?(result: Reply<"result">): void;
}

/** Shows a run, answers its questions and cancels it on Ctrl-C. Any end but `done` is thrown. */
export async function attendRun(events: AsyncIterable<StreamEvent>, attendance: Attendance): Promise<void> {
  const run = new AttendedRun(attendance);
  process.on("SIGINT", run.interrupt);
  try {
    const result = await resultOf(run.watch(events)).finally(() => run.finish());
    attendance.onResult?.(result);
    run.questions.assertAllAsked();
  } finally {
    process.off("SIGINT", run.interrupt);
  }
}

class AttendedRun {
  readonly questions: Questions;
  readonly #progress = new Progress("Working");
  readonly #open = new Map<string, AbortController>();
  /** Output waits here behind a prompt, while reading goes on to learn whether the question still stands. */
  #shown: Promise<void> = Promise.resolve();
  #runId: string | undefined;
  #interrupted = false;

  constructor(private readonly attendance: Attendance) {
    this.questions = new Questions(attendance.client, attendance.sessionId, attendance.permissions);
  }

  async *watch(events: AsyncIterable<StreamEvent>): AsyncGenerator<StreamEvent> {
    for await (const event of events) {
      if (event.event === "run") {
        this.#runId = event.runId;
        if (this.#interrupted) this.#cancel();
      }
      this.#later(() => this.attendance.printer.print(event));
      if (event.event === "permission" && event.value.decision) this.#open.get(event.value.requestId)?.abort();
      else if (event.event === "permission") this.#ask(event);
      if (isClosing(event)) this.#progress.stop();
      yield event;
    }
  }

  async finish(): Promise<void> {
    this.#progress.stop();
    for (const question of this.#open.values()) question.abort();
    await this.#shown;
  }

  readonly interrupt = (): void => {
    if (this.#interrupted) process.exit(exitCodes.cancelled);
    this.#interrupted = true;
    note("Cancelling. Press Ctrl-C again to leave without waiting.");
    // Until the run has an id, a cancel could hit somebody else's.
    if (this.#runId) this.#cancel();
  };

  #cancel(): void {
    this.attendance.client.cancel(this.attendance.sessionId, { runId: this.#runId }).catch(reportFailure);
  }

  #ask({ value }: Extract<StreamEvent, { event: "permission" }>): void {
    const settled = new AbortController();
    this.#open.set(value.requestId, settled);
    this.#later(async () => {
      this.#progress.label = null;
      if (!this.#interrupted) await this.questions.answer(value, settled.signal);
      this.#progress.label = "Working";
    });
  }

  #later(show: () => void | Promise<void>): void {
    this.#shown = this.#shown.then(show).catch((error: unknown) => void reportFailure(error));
  }
}
