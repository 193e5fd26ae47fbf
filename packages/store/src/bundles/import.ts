// The half of an import that writes.
import { SumeruError } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { eraseEvents } from "../log/erase.ts";
import { closeRuns, cutByExport, type Graft, requireSettled } from "../log/graft.ts";
import { putNode, putPayload } from "../log/payloads.ts";
import { openRunIds } from "../log/runs.ts";
import { addSession, findHead, type Head, nameSession, saveHead } from "../log/sessions.ts";
import { writeEvent } from "../log/write.ts";
import { turnType } from "../ocas/types.ts";
import type { ImportPlan, NewEvent } from "./import-plan.ts";

export function importing(db: Connection, plan: ImportPlan, batches: AsyncIterable<NewEvent[]>): Graft {
  const { id, gateway, createdAt, forkedFrom, tokens, costUsd } = plan.session;

  function write(head: Head, { json, hash, ...link }: NewEvent): void {
    const payload = hash ? putNode(db, hash, turnType.hash, json) : putPayload(db, json);
    writeEvent(db, head, { ...link, payload });
  }

  return {
    begin() {
      const known = findHead(db, id);
      if (known) requireSettled(db, known);
      if ((known?.lastEvent ?? null) !== plan.lastEvent || (known && openRunIds(db, known.key).length > 0)) {
        throw new SumeruError("session_busy", `The session ${id} is in use here. Import it again when it is idle.`);
      }
      if (!known) return addSession(db, { gateway, config: {} }, Date.parse(createdAt));
      // All that the record has past the shared events is the closings that an earlier import added.
      const head = { ...known, lastEvent: plan.shared };
      while (eraseEvents(db, head));
      saveHead(db, head);
      return head;
    },
    steps: (async function* () {
      for await (const batch of batches) {
        yield (head: Head) => {
          for (const event of batch) write(head, event);
        };
      }
    })(),
    finish(head) {
      closeRuns(db, head, cutByExport);
      // The agent's own transcript lacks the new turns, so the next message must hand the conversation over.
      db.run(
        `UPDATE sessions SET agent_state = NULL, forked_from = ?, forked_at = ?,
          input_tokens = ?, output_tokens = ?, cost_usd = ? WHERE key = ?`,
        ...[forkedFrom?.sessionId, forkedFrom?.atTurn, tokens.input, tokens.output, costUsd, head.key],
      );
      return nameSession(db, head.key, id);
    },
  };
}
