import { type AgentSession, type Run, SumeruError } from "@sumeru/core";

/** How long an agent may take to stop before it is ended. */
const stopGraceMs = 3000;

/** ACP has no limit on turns, so this cancels a run at the first sign of a response past the last allowed. */
export function limitTurns(session: AgentSession, maxTurns: number | undefined): AgentSession {
  if (maxTurns === undefined) return session;
  return {
    ...session,
    async send(content, run) {
      const limit = new AbortController();
      let ended = 0;
      let deadline: NodeJS.Timeout | undefined;
      const limited: Run = {
        signal: AbortSignal.any([run.signal, limit.signal]),
        askPermission: async (request) => (limit.signal.aborted ? "cancelled" : run.askPermission(request)),
        emit(event) {
          if (event.type === "turn-end") ended++;
          else if (event.type !== "note" && ended >= maxTurns && !deadline) {
            deadline = setTimeout(() => void session.close(), stopGraceMs);
            const wayOut = "Send a message to go on, or raise maxTurns.";
            limit.abort(new SumeruError("max_turns", `The agent had not finished after ${maxTurns} turns. ${wayOut}`));
          }
          run.emit(event);
        },
      };
      return await session.send(content, limited).finally(() => {
        clearTimeout(deadline);
        limit.signal.throwIfAborted();
      });
    },
  };
}
