import { commandSchema } from "@sumeru/adapter-kit";
import { z } from "zod";

export const configSchema = z.strictObject({
  command: commandSchema.default(["claude"]),
  model: z.string().min(1).optional(),
  maxTurns: z.int().positive().optional(),
});
export type Config = z.infer<typeof configSchema>;

export function commandLine({ command, model, maxTurns }: Config, resume: string | null): string[] {
  return [
    ...command,
    "--print",
    "--verbose",
    "--input-format=stream-json",
    "--output-format=stream-json",
    "--include-partial-messages",
    "--permission-prompt-tool=stdio",
    // That tool needs a form for its answers. Without it the model asks in text, and the next message answers.
    "--disallowedTools=AskUserQuestion",
    ...(model ? [`--model=${model}`] : []),
    ...(maxTurns ? [`--max-turns=${maxTurns}`] : []),
    ...(resume ? [`--resume=${resume}`] : []),
  ];
}

/** What Claude Code sets for its own commands. A house that it started must not pass for a part of that session. */
const ofOuterSession =
  /^(CLAUDECODE|CLAUDE_(PID|EFFORT|CODE_(ENTRYPOINT|EXECPATH|SSE_PORT|SESSION_(ID|ATTENDED)|(CHILD|MESSAGING|STARTER)_\w+)))$/;

export function environment(env: Record<string, string>): Record<string, string> {
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !ofOuterSession.test(name))),
    CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: "1",
    CLAUDE_CODE_FORWARD_SUBAGENT_TEXT: "1",
  };
}
