// A model on loopback that answers at once and by script, so that real agents can be tested without a real one.
//
// Each file in fake-model/wires/ is one API, found by its being there. Its default export has:
//   matches(path)          whether a POST to this path is its own
//   read(body, path)       the request as { model, stream, system, tools: [{ name, schema }], messages: [{ role, text }] },
//                          where a role is "user", "assistant" or "tool", and one model response is one message
//   failure(status, text)  the body of an error
//   whole(reply, request)  the body of an answer that is not streamed
//   stream(reply, request) { opening: frames, piece(text): frame, closing: frames }, where a frame is { event?, data }
// A reply is { id, reasoning, text, calls: [{ id, name, input }], usage: { input, output, cached }, stop? }.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { replyOf, stepFor } from "./fake-model/script.ts";

export { defaultAnswer, defaultUsage, script } from "./fake-model/script.ts";

const wires = await Promise.all(
  readdirSync(new URL("fake-model/wires", import.meta.url)).map(async (file) => {
    const name = file.replace(/\.ts$/, "");
    return { name, ...(await import(`./fake-model/wires/${name}.ts`)).default };
  }),
);

/**
 * `respond(request)` may give a step (see script.ts), or nothing to let the message's script decide. It can be set later
 * too, as `model.respond`. `model.requests` holds what each wire read, with `wire`, `path`, `headers` and `body`.
 */
export async function startFakeModel({ respond, keepRequests = true } = {}) {
  const server = createServer({ noDelay: true, keepAliveTimeout: 0 }, (incoming, response) => {
    serve(incoming, response).catch((error) => {
      if (!incoming.socket.destroyed) console.error("The fake model failed:", error);
      response.destroy();
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const model = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: [],
    respond,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };

  async function serve(incoming, response) {
    const { url: path, method, headers } = incoming;
    const wire = method === "POST" && wires.find(({ matches }) => matches(path.split("?")[0]));
    if (!wire) return sendJson(response, 404, { error: { message: `The fake model has no ${method} ${path}` } });
    const body = JSON.parse(await readText(incoming));
    const request = { wire: wire.name, path, headers, body, ...wire.read(body, path) };
    if (keepRequests) model.requests.push(request);

    const step = (await model.respond?.(request)) ?? stepFor(request);
    if (step.fail) {
      const failure = wire.failure(step.fail, step.message ?? `The fake model failed with ${step.fail}`);
      return sendJson(response, step.fail, failure, step.headers);
    }
    const reply = replyOf(step, request);
    if (request.stream) return sendStream(response, wire.stream(reply, request), step, reply.pieces);
    if (!step.hang) sendJson(response, 200, wire.whole(reply, request));
  }
  return model;
}

function sendJson(response, status, body, headers) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

const encode = ({ event, data }) =>
  `${event ? `event: ${event}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;

async function sendStream(response, { opening, piece, closing }, { delayMs, hang, drop }, pieces) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  let unsent = opening.map(encode).join("");
  for (const text of pieces) {
    unsent += encode(piece(text));
    if (!delayMs) continue;
    response.write(unsent);
    unsent = "";
    await sleep(delayMs);
    if (response.destroyed) return;
  }
  if (hang) response.write(unsent);
  else if (drop) response.write(unsent, () => Promise.resolve(drop).then(() => response.destroy()));
  else response.end(unsent + closing.map(encode).join(""));
}
