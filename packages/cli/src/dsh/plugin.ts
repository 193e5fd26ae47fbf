// The DeepSeek Harness plugin, built as dist/dsh-plugin.js. It runs in that program's Node, so it loads nothing native.
import { randomUUID } from "node:crypto";
import { ProjectMemory } from "@sumeru/client";
import { messageOf } from "@sumeru/core";
import { connect } from "../connection/connect.ts";
import { deliver } from "../ingest/deliver.ts";
import { recallDeadlineMs } from "../memory/hook.ts";
import type { Context, Message, Session } from "./harness.ts";
import { conversationOf, projectOf, textOf } from "./session-log.ts";

export const name = "sumeru";

export function apply(ctx: Context, config?: { url?: string; tokenFile?: string }): void {
  // Under Sumeru, the house itself records and recalls.
  if (process.env.SUMERU_GATEWAY) return;
  const house = () => connect(config ?? {});
  const warn = (error: unknown): undefined => void ctx.logger.warn(`Sumeru: ${messageOf(error)}`);

  async function recall(session: Session, messages: Message[], cancelled: AbortSignal): Promise<Message | undefined> {
    const project = projectOf(session);
    const typed = messages.filter(({ source }) => source.kind === "user");
    if (!project || typed.length === 0) return undefined;
    const { block } = await new ProjectMemory(house(), project).forPrompt(typed.map(textOf).join("\n\n"), {
      conversation: session.header.id,
      signal: AbortSignal.any([cancelled, AbortSignal.timeout(recallDeadlineMs)]),
    });
    if (!block) return undefined;
    const source = { kind: "plugin", plugin: name, form: "recall" };
    return { id: randomUUID(), role: "user", content: [{ type: "text", text: block }], source };
  }

  /** Those with steps that are not captured. A turn that fails or is cancelled never comes to `turn-stopping`. */
  const behind = new Set<Session>();

  ctx.on("agent/pre-step", async ({ agent, signal }, next) => {
    behind.add(agent.session);
    const decision = await next();
    if (decision.kind !== "enter") return decision;
    const recalled = await recall(agent.session, decision.messages, signal).catch(warn);
    return recalled ? { ...decision, messages: [recalled, ...decision.messages] } : decision;
  });

  // No turn waits for a capture, but the program's exit does.
  let captured: Promise<unknown> = Promise.resolve();
  function capture(session: Session): void {
    const conversation = behind.delete(session) && conversationOf(session);
    if (conversation) captured = captured.then(() => deliver(house(), "dsh", conversation)).catch(warn);
  }
  ctx.on("agent/turn-stopping", ({ agent }) => capture(agent.session));
  ctx.on("session/disposed", capture);
  // At exit the plugin is unloaded before the sessions are disposed of.
  ctx.effect(() => () => {
    behind.forEach(capture);
    return captured;
  });
}
