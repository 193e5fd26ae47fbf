import type { PermissionOption, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import type { Decision } from "@sumeru/core";

const kinds = { allow: "allow_once", deny: "reject_once", cancelled: undefined } as const;

/** A decision is about one request, so an option that would also settle later ones is never chosen. */
export function answer(decision: Decision, options: PermissionOption[]): RequestPermissionResponse {
  const option = options.find(({ kind }) => kind === kinds[decision]);
  return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
}
