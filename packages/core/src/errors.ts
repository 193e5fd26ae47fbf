/** Every error code, with the HTTP status that it is answered with. */
export const errorStatus = {
  invalid_json: 400,
  invalid_request: 400,
  invalid_cwd: 400,
  invalid_hash: 400,
  invalid_last_event_id: 400,
  invalid_bundle: 400,
  unauthorized: 401,
  forbidden: 403,
  gateway_not_found: 404,
  session_not_found: 404,
  ocas_not_found: 404,
  not_found: 404,
  method_not_allowed: 405,
  session_busy: 409,
  session_diverged: 409,
  session_moved: 409,
  cancelled: 409,
  replay_mismatch: 409,
  too_large: 413,
  overloaded: 429,
  internal_error: 500,
  adapter_error: 502,
  max_turns: 502,
  adapter_unavailable: 503,
  node_unavailable: 503,
  interrupted: 503,
  memory_unavailable: 503,
  adapter_timeout: 504,
  permission_timeout: 504,
  record_error: 507,
} as const;

export type ErrorCode = keyof typeof errorStatus;

/** A failure that a caller is told about. Its message names the cause and the way out. */
export class SumeruError extends Error {
  override name = "SumeruError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** A fault in how a command was set up, such as a config file or a port. It is printed without a stack. */
export class SetupError extends Error {
  override name = "SetupError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
