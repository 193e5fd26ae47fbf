// Greets as Claude Code or an ACP agent does, answers one message with the file `lines` in its folder, and exits.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const say = (frame) => console.log(JSON.stringify(frame));

for await (const line of createInterface(process.stdin)) {
  const { type, request_id, uuid, id, method } = JSON.parse(line);
  if (type === "control_request") say({ type: "control_response", response: { subtype: "success", request_id } });
  else if (method === "initialize") say({ jsonrpc: "2.0", id, result: { protocolVersion: 1 } });
  else if (method === "session/new") say({ jsonrpc: "2.0", id, result: { sessionId: "<session>" } });
  else if (type === "user" || method === "session/prompt") {
    const lines = readFileSync("lines", "utf8").replaceAll('"<message>"', JSON.stringify(uuid ?? id));
    process.stdout.write(lines, () => process.exit());
  }
}
