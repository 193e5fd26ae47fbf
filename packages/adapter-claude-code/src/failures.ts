import { CannotResume, SumeruError } from "@sumeru/core";
import type { ResultFrame, RetryFrame } from "./protocol.ts";

const howToLogIn =
  "Run `claude auth login` as the user that runs Sumeru, or set ANTHROPIC_API_KEY in the gateway's config.env.";

/** Why a result is no answer, or null if it is one. */
export function failureOf(result: ResultFrame): Error | null {
  const { subtype, is_error, terminal_reason, api_error, api_error_status, prompt_ending } = result;
  const detail = result.errors?.join("\n") || result.result || terminal_reason || subtype;
  const failure = (message: string): Error => new SumeruError("adapter_error", message);

  if (subtype === "error_max_turns") {
    return new SumeruError("max_turns", `${detail}. Send another message to go on, or raise the gateway's maxTurns.`);
  }
  if (prompt_ending?.kind === "blocked_by_hook") return failure(detail);
  if (terminal_reason === "hook_stopped") return failure("A hook stopped Claude Code before it had answered.");
  if (terminal_reason === "tool_deferred") return failure("A hook deferred a tool call, so the work is not done.");
  if (!is_error && subtype === "success") return null;
  if (terminal_reason?.startsWith("aborted")) return new SumeruError("cancelled", "Claude Code was interrupted.");
  if (detail.startsWith("No conversation found")) return new CannotResume(detail);
  if (api_error === "no_credential") return failure(`Claude Code is not logged in. ${howToLogIn}`);
  if (api_error_status === 401) return failure(`Claude Code's login was refused: ${detail}\n${howToLogIn}`);
  return failure(`Claude Code failed: ${detail}`);
}

export function retryCause({ error, error_status, attempt, max_retries }: RetryFrame): string {
  const cause = error_status
    ? `The model answered ${error_status} (${error.replaceAll("_", " ")})`
    : "The connection to the model failed";
  return `${cause}. Retry ${attempt} of ${max_retries} follows.${error_status === 401 ? ` ${howToLogIn}` : ""}`;
}
