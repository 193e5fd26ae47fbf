import { STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { errorStatus, type Failure, maxHeadBytes } from "@sumeru/core";

/** For a server's `clientError`: a request that Node cannot parse would get a status and no cause. */
export function refuseUnreadable({ code = "", message }: NodeJS.ErrnoException, socket: Duplex): void {
  if (!code.startsWith("HPE_")) return void socket.destroy();
  // The parser fails again on each further piece of the request.
  if (!socket.writable) return;
  const value = failureOf(code, message);
  const status = errorStatus[value.error];
  const body = JSON.stringify({ type: "@sumeru/error", value });
  const headers = `Content-Type: application/json; charset=utf-8\r\nContent-Length: ${Buffer.byteLength(body)}`;
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\nConnection: close\r\n\r\n${body}`);
  // To close while the request still arrives would reset the connection, and lose the reply.
  setTimeout(() => socket.destroy(), 1000).unref();
}

function failureOf(code: string, cause: string): Failure {
  if (code === "HPE_HEADER_OVERFLOW") {
    return { error: "too_large", message: `A request's URL and headers may take ${maxHeadBytes / 1024} KiB together.` };
  }
  const wayOut = /URL|CONSTANT/.test(code) ? " Percent-encode the URL, as curl -G --data-urlencode does." : "";
  return { error: "invalid_request", message: `The request is not valid HTTP (${cause}).${wayOut}` };
}
