// A message between threads keeps neither an error's class nor its code.
import { type ErrorCode, messageOf, SumeruError } from "@sumeru/core";
import { hasSqliteCode } from "../database/connection.ts";
import { asRecordError } from "../writing/keeper.ts";

export interface WireError {
  code?: ErrorCode;
  message: string;
  stack?: string;
}

export function toWire(cause: unknown): WireError {
  const error = hasSqliteCode(cause, "FULL", "IOERR") ? asRecordError(cause) : cause;
  const code = error instanceof SumeruError ? error.code : undefined;
  return { code, message: messageOf(error), stack: (error as Error | undefined)?.stack };
}

export function fromWire({ code, message, stack }: WireError): Error {
  return Object.assign(code ? new SumeruError(code, message) : new Error(message), { stack });
}
