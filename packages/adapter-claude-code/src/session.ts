import { randomUUID } from "node:crypto";
import { type AgentProcess, startProcess } from "@sumeru/adapter-kit";
import {
  type AgentSession,
  CannotResume,
  messageOf,
  type Run,
  type RunResult,
  type SessionContext,
  SumeruError,
} from "@sumeru/core";
import { z } from "zod";
import { type Config, commandLine, environment } from "./config.ts";
import { Exchange } from "./exchange.ts";
import { failureOf } from "./failures.ts";
import { contentOf } from "./message.ts";
import { Permissions } from "./permissions.ts";
import { type Frame, parseFrame, type SystemFrame } from "./protocol.ts";

/** One Claude Code process. It tells which run each frame belongs to, since messages and results are not one to one. */
export class ClaudeSession implements AgentSession {
  private readonly agent: AgentProcess;
  private readonly permissions = new Permissions((response) => this.write({ type: "control_response", response }));
  private nativeId: string | null;
  private starting: { resolve(): void; reject(error: unknown): void } | undefined;
  private gone: Error | undefined;
  /** A message that is written, and that Claude Code has not yet taken up. */
  private waiting: { uuid: string; exchange: Exchange } | undefined;
  private current: Exchange | undefined;
  private backgroundTasks = 0;
  /** Whether it may have scheduled prompts for itself, which end with the process. */
  private scheduled = false;
  /** The news that may make it begin a turn by itself. */
  private news: string | undefined;

  constructor(private readonly context: SessionContext<Config>) {
    const { config, launch, state } = context;
    if (state && !z.guid().safeParse(state).success) {
      throw new CannotResume("The conversation was held by another kind of agent");
    }
    this.nativeId = state;
    this.agent = startProcess({ ...launch, env: environment(launch.env) }, commandLine(config, state));
  }

  async start(): Promise<this> {
    const { signal } = this.context;
    const giveUp = (): void => this.starting?.reject(signal.reason);
    signal.addEventListener("abort", giveUp);
    try {
      signal.throwIfAborted();
      await new Promise<void>((resolve, reject) => {
        this.starting = { resolve, reject };
        this.control({ subtype: "initialize" });
        void this.read();
      });
      return this;
    } catch (error) {
      await this.close();
      throw error;
    } finally {
      signal.removeEventListener("abort", giveUp);
    }
  }

  async send(content: string, run: Run): Promise<RunResult> {
    if (this.gone) throw this.gone;
    run.signal.throwIfAborted();
    this.waiting = { uuid: randomUUID(), exchange: this.exchangeFor(run) };
    this.write({ type: "user", uuid: this.waiting.uuid, message: { role: "user", content: contentOf(content) } });
    return this.waiting.exchange.outcome;
  }

  close(): Promise<void> {
    return this.agent.close();
  }

  hasBackgroundWork(): boolean {
    return this.backgroundTasks > 0 || this.scheduled || this.current !== undefined;
  }

  private async read(): Promise<void> {
    try {
      for await (const lines of this.agent.lines) {
        for (const frame of lines.map(parseFrame)) if (frame) this.take(frame);
      }
      this.gone = await this.agent.ended;
    } catch (error) {
      this.gone = new SumeruError("adapter_error", `Claude Code's output could not be read: ${messageOf(error)}`);
      await this.close();
    }
    if (this.starting) return this.starting.reject(this.gone);
    this.current?.settle(this.gone);
    this.waiting?.exchange.settle(this.gone);
    this.context.exited();
  }

  private take(frame: Frame): void {
    switch (frame.type) {
      case "control_request":
        void this.permissions.answer(frame, this.current?.run);
        break;
      case "control_cancel_request":
        this.permissions.withdraw(frame.request_id);
        break;
      case "control_response": {
        const { error, response } = frame.response;
        if (response?.work_in_flight) this.scheduled = response.work_in_flight.session_crons > 0;
        if (error) this.starting?.reject(new SumeruError("adapter_error", `Claude Code did not start: ${error}`));
        else this.starting?.resolve();
        if (!error) this.starting = undefined;
        break;
      }
      case "command_lifecycle":
        if (frame.command_uuid === this.waiting?.uuid && frame.state !== "queued") this.takeUpMessage(frame.state);
        break;
      case "assistant":
        this.scheduled ||= frame.message.content.some(
          (block) => block.type === "tool_use" && /^(CronCreate|ScheduleWakeup)$/.test(block.name),
        );
        break;
      case "user":
        // A sandboxed agent must not choose a file for the house to read.
        if (this.context.launch.wrapper.length > 0) frame.tool_use_result = undefined;
        break;
      case "system":
        this.system(frame);
        break;
      case "result":
        this.starting?.reject(failureOf(frame));
        if (!this.current) this.takeUpMessage();
        // Asked again, it says what is still scheduled.
        if (this.scheduled) this.control({ subtype: "initialize" });
    }
    this.current?.take(frame);
    if (this.current?.settled) this.current = undefined;
  }

  private system(frame: SystemFrame): void {
    if (frame.subtype === "background_tasks_changed") {
      this.backgroundTasks = frame.tasks.filter((task) => !task.ambient).length;
    } else if (frame.subtype === "task_notification") this.news = frame.summary;
    else if (frame.subtype === "init" || frame.subtype === "compact_boundary") {
      if (frame.session_id !== this.nativeId) this.context.saveState(frame.session_id);
      this.nativeId = frame.session_id;
    }
    // This frame opens every turn.
    if (frame.subtype !== "init") return;
    // Older versions do not say when they take a message up.
    if (!this.current && !frame.capabilities?.includes("msg_lifecycle_v1")) this.takeUpMessage();
    if (!this.current) this.beginOwnRun();
    this.news = undefined;
  }

  private takeUpMessage(state = "started"): void {
    const exchange = this.waiting?.exchange;
    this.waiting = undefined;
    if (state === "started") {
      // It may fold the message into a turn of its own. From there on, the turn answers the message.
      this.current?.settle();
      this.current = exchange;
    } else exchange?.settle(new SumeruError("adapter_error", `Claude Code did not take the message: it was ${state}.`));
  }

  private beginOwnRun(): void {
    this.context.startRun((run) => {
      this.current = this.exchangeFor(run);
      if (this.news) this.current.note(this.news);
      return this.current.outcome;
    });
  }

  private exchangeFor(run: Run): Exchange {
    return new Exchange(run, () => this.control({ subtype: "interrupt", cancel_queued: true }));
  }

  private control(request: object): void {
    this.write({ type: "control_request", request_id: randomUUID(), request });
  }

  private write(frame: object): void {
    this.agent.write(JSON.stringify(frame));
  }
}
