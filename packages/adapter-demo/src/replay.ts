import { resolve } from "node:path";
import { type Adapter, messageOf, SumeruError } from "@sumeru/core";
import { z } from "zod";
import { differenceOf } from "./replay-difference.ts";
import { loadRecording, type RecordedRun } from "./replay-recording.ts";
import { playRun } from "./replay-run.ts";

const configSchema = z.strictObject({
  bundle: z.string().min(1).describe("An exported session. A relative path starts at the server's working folder."),
  pace: z.enum(["instant", "recorded"]).default("instant"),
});
export type ReplayConfig = z.infer<typeof configSchema>;

/** Plays a recorded session back. It runs no tool and needs no model. */
const replay: Adapter<ReplayConfig> = {
  configSchema,
  capabilities: { resume: true, streaming: true },
  inProcess: true,
  readsRecord: true,
  unavailable: ({ bundle }) =>
    loadRecording(resolve(bundle)).then(
      () => null,
      (error) => `The bundle ${resolve(bundle)} cannot be replayed. ${messageOf(error)}`,
    ),

  async createSession({ config, getTurns, startRun }) {
    const recording = await loadRecording(resolve(config.bundle));
    const closed = new AbortController();
    const options = { isPaced: config.pace === "recorded", closed: closed.signal };
    // The place in the recording is worked out from the session's own history, so it survives a restart or a fork.
    let played: number | undefined;

    const messages = () => [...getTurns()].filter(({ role }) => role === "user").map(({ content }) => content);
    const countPlayed = (sent: string[]) =>
      sent.reduce((count, message) => count + Number(message === recording[count]?.message), 0);

    function playByItself([next, ...later]: RecordedRun[]): void {
      // The run before it closes first.
      setImmediate(() => {
        if (!next || closed.signal.aborted) return;
        startRun((run) => playRun(next, run, options).finally(() => playByItself(later)));
      });
    }

    return {
      async send(content, run) {
        played ??= countPlayed(messages().slice(0, -1));
        const exchange = recording[played];
        if (!exchange) {
          const message = `The recording ends after ${played} message${played === 1 ? "" : "s"}.`;
          throw new SumeruError("replay_mismatch", `${message} Open a new session to play it again.`);
        }
        // The recording has its secrets masked, as the record's copy of this message does.
        const sent = content === exchange.message ? content : (messages().at(-1) ?? content);
        if (sent !== exchange.message) {
          const difference = differenceOf(exchange.message, sent);
          throw new SumeruError("replay_mismatch", `Message ${played + 1} differs from the recording ${difference}`);
        }
        played++;
        return playRun(exchange.answer, run, options).finally(() => playByItself(exchange.unprompted));
      },
      close: async () => closed.abort(),
    };
  },
};
export default replay;
