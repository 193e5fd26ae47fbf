// What endpoints differ in, and how they fail.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { builtinGateway } from "../support/builtin.ts";
import { script } from "../support/fake-model.ts";
import { answerOf, startHouse, valuesOf } from "../support/house.ts";
import { callsOf, useAgent } from "./agent.ts";

const key = "the-key-of-the-model";
const agent = useAgent(
  {
    keyless: { maxRetries: 2 },
    keyed: { apiKeyEnv: "MY_LLM", body: { temperature: 0, stream: false } },
    unset: { apiKeyEnv: "UNSET_KEY" },
    deepseek: { model: "deepseek-flash" },
    ollama: { reasoningField: "reasoning" },
  },
  {
    MY_LLM: `${key}\r\n`,
    OPENAI_API_KEY: "ambient",
    OPENAI_ORG_ID: "ambient",
    OPENAI_PROJECT_ID: "ambient",
    OPENAI_CUSTOM_HEADERS: "x-extra: ambient",
    OPENAI_LOG: "debug",
  },
);
const send = async (gateway, ...steps) => (await agent.open({}, gateway)).send(...steps);
const failureOf = (events) => events.at(-1).value.message;

async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(server, { url: `http://127.0.0.1:${server.address().port}` });
}

/** One message through a house of its own. */
async function sendTo(endpoint, config, env) {
  const house = await startHouse(
    { gateways: { own: builtinGateway(endpoint, { permissions: "allow", ...config }) } },
    { env },
  );
  onTestFinished(() => house.stop());
  return house.send(await house.open("own"), "Hello");
}

const delta = (delta, finish_reason) => ({ choices: [{ delta, finish_reason }] });
const answer = [delta({ content: "Done." }, "stop")];

/** Answers each request with the next list of chunks. */
async function exchange(...responses) {
  const requests = [];
  const endpoint = await listen(async (request, response) => {
    const chunks = responses[requests.push(await json(request)) - 1];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      `: keep-alive\n\n${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`,
    );
  });
  return { events: await sendTo(endpoint), requests };
}

describe("a request", () => {
  test("holds nothing of the server's own OPENAI_ variables", async () => {
    await send("keyless", "Yes.");
    expect(JSON.stringify(agent.lastRequest().headers)).not.toMatch(/ambient|authorization/);
    expect(agent.house.stdout() + agent.house.log()).not.toContain("chat/completions");
  });

  test("has the named key and the fields of body", async () => {
    await send("keyed", "Yes.");
    expect(agent.lastRequest()).toMatchObject({
      headers: { authorization: `Bearer ${key}` },
      body: { temperature: 0, stream: true },
    });
  });

  test("gives reasoning back in the provider's field, to DeepSeek even if there was none", async () => {
    const fields = async (gateway) => {
      await send(gateway, { think: "Hm.", run: "true" }, { run: "true" });
      const responses = agent.lastRequest().body.messages.filter(({ role }) => role === "assistant");
      return responses.map(({ role, content, tool_calls, ...rest }) => rest);
    };
    expect(await fields("deepseek")).toEqual([{ reasoning_content: "Hm." }, { reasoning_content: "" }]);
    expect(await fields("ollama")).toEqual([{ reasoning: "Hm." }, {}]);
  });

  test("goes to the same place if baseUrl holds the whole route, and keeps its query", async () => {
    answerOf(await sendTo(agent.model, { baseUrl: `${agent.model.url}/v1/chat/completions/?api-version=1` }));
    expect(agent.lastRequest().path).toBe("/v1/chat/completions?api-version=1");
  });

  test("goes through the proxy that the environment names", async () => {
    const proxy = await listen();
    const { port } = new URL(agent.model.url);
    const tunnels = [];
    proxy.on("connect", (request, socket) => {
      tunnels.push(request.url);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      const model = connect(port, "127.0.0.1");
      socket
        .on("error", () => {})
        .pipe(model)
        .pipe(socket);
    });
    // This machine, by an address that is not exempt from the proxy.
    answerOf(await sendTo({ url: `http://0.0.0.0:${port}` }, {}, { HTTP_PROXY: proxy.url }));
    expect(tunnels).toEqual([`0.0.0.0:${port}`]);
  });
});

describe("a response", () => {
  const piece = (index, id, name, text) => delta({ tool_calls: [{ index, id, function: { name, arguments: text } }] });

  test("may split and interleave its calls, give them one index, or no id", async () => {
    const { events } = await exchange(
      [
        piece(0, "a", "bash", '{"command":'),
        piece(1, undefined, "bash", '{"command":"echo'),
        piece(0, "", undefined, '"echo 1"}'),
        piece(1, undefined, undefined, ' 2"}'),
        piece(0, "b", "bash", '{"command":"echo 3"}'),
        delta({}, "stop"),
      ],
      answer,
    );
    expect(callsOf(events).map(({ id, output }) => [id, output])).toEqual([
      ["a", "1\n"],
      [expect.stringMatching(/^call_/), "2\n"],
      ["b", "3\n"],
    ]);
  });

  test("with broken arguments gets a tool error, in a conversation that is still valid", async () => {
    const { events, requests } = await exchange([piece(0, "a", "write", '{"path": "fi'), delta({}, "length")], answer);
    expect(callsOf(events)).toMatchObject([{ input: '{"path": "fi', isError: true }]);
    expect(requests[1].messages.slice(2)).toMatchObject([
      { tool_calls: [{ function: { arguments: "{}" } }] },
      { content: expect.stringContaining("not a JSON object") },
    ]);
  });

  test("gets its signed reasoning back whole", async () => {
    const detail = (fields) => ({ type: "reasoning.text", index: 0, ...fields });
    const extra_content = { google: { thought_signature: "g" } };
    const { events, requests } = await exchange(
      [
        delta({ reasoning: "Let ", reasoning_details: [detail({ text: "Let " })] }),
        delta({ reasoning: "me.", reasoning_details: [detail({ text: "me." }), detail({ signature: "s" })] }),
        delta({ tool_calls: [{ id: "a", extra_content, function: { name: "read", arguments: "" } }] }, "tool_calls"),
      ],
      answer,
    );
    expect(valuesOf(events, "turn")[0].reasoning).toBe("Let me.");
    expect(requests[1].messages[2]).toMatchObject({
      reasoning_details: [detail({ text: "Let me.", signature: "s" })],
      tool_calls: [{ extra_content }],
    });
  });

  test("has its tokens counted once, wherever they come", async () => {
    const usage = (completion_tokens) => ({ prompt_tokens: 50, completion_tokens });
    const { events } = await exchange([
      { ...delta({ content: "Done." }), usage: usage(1) },
      { choices: [{ delta: {}, finish_reason: "stop", usage: usage(2) }] },
    ]);
    expect(events.at(-1).value.tokens).toEqual({ in: 50, out: 2 });
  });

  test.for([
    ["length", "max_tokens"],
    ["content_filter", "filter"],
    ["sensitive", "filter"],
    ["model_context_window_exceeded", "do not fit"],
  ])("that ends with %s is not an answer", async ([reason, cause]) => {
    const { events } = await exchange([delta({ content: "Half" }, reason)]);
    expect(failureOf(events)).toContain(cause);
    expect(valuesOf(events, "turn")).toMatchObject([{ content: "Half", partial: true }]);
  });

  test("may have its text and reasoning in parts, and no delta at its end", async () => {
    const part = (text) => ({ type: "text", text });
    const content = [{ type: "thinking", thinking: [part("Hm.")] }, part("Done.")];
    const { events } = await exchange([delta({ content }), delta(null, "stop")]);
    expect(valuesOf(events, "turn")).toMatchObject([{ content: "Done.", reasoning: "Hm.", partial: false }]);
  });

  test("with nothing but reasoning is not an answer", async () => {
    expect(failureOf(await send("keyless", { think: "Hm." }))).toContain("empty answer");
  });

  test("that fails or ends midway is tried again, and the model never sees the half", async () => {
    const half = delta({ content: "Half" });
    const broken = [half, { error: { code: 502, message: "Upstream" } }];
    const { events, requests } = await exchange(broken, [half, delta({}, "network_error")], answer);
    expect(valuesOf(events, "turn").map(({ content, partial }) => [content, partial])).toEqual([
      ["Half", true],
      ["Half", true],
      ["Done.", false],
    ]);
    expect(requests[2]).toEqual(requests[0]);
  });
});

test("Ollama, which cuts a conversation silently, is asked for the size of its context", async () => {
  const context_length = 3000;
  const models = [];
  const sizes = [];
  // As version 0.24 answers.
  const ollama = await listen(async (request, response) => {
    if (request.url === "/api/generate") models.push({ name: "fake:latest", context_length });
    if (request.url.startsWith("/api/")) return response.end(JSON.stringify({ models }));
    sizes.push(Math.ceil(JSON.stringify(await json(request)).length / 3));
    const usage = { prompt_tokens: Math.min(sizes.at(-1), context_length), completion_tokens: 1 };
    response.end(`data: ${JSON.stringify({ ...answer[0], usage, system_fingerprint: "fp_ollama" })}`);
  });
  const house = await startHouse({ gateways: { ollama: builtinGateway(ollama) } });
  onTestFinished(() => house.stop());
  const session = await house.open("ollama");
  for (const letter of "abcde") answerOf(await house.send(session, letter.repeat(2000)));
  expect(Math.max(...sizes)).toBeLessThan(context_length);
  expect(JSON.stringify(await house.turns(session))).toContain("context is full");
  expect(failureOf(await house.send(session, "z".repeat(20_000)))).toMatch(/3000 tokens.*OLLAMA_CONTEXT_LENGTH/);
});

describe("a failure", () => {
  test.for([429, 500, 503])("%i is tried again after Retry-After, up to maxRetries", async (fail) => {
    const events = await send("keyless", { fail, message: "Busy", headers: { "retry-after": "0.02" } });
    expect(valuesOf(events, "retry")).toMatchObject([1, 2].map((attempt) => ({ attempt, delayMs: 20 })));
    expect(failureOf(events)).toContain(`${fail} Busy`);
    expect(agent.model.requests).toHaveLength(3);
  });

  test("the wait for another try can be cancelled", async () => {
    const { session, send } = await agent.open();
    const stream = await agent.house.stream(session, script({ fail: 429, headers: { "retry-after": "50" } }));
    await stream.until("retry");
    await agent.house.call("POST", `${session}/cancel`);
    expect(answerOf(await send("On."))).toBe("On.");
    expect(agent.model.requests).toHaveLength(2);
  });

  test.for([
    ["keyed", { fail: 401, message: `Wrong: ${key}` }, /Wrong: \[secret:MY_LLM\].*MY_LLM, which apiKeyEnv names/],
    ["keyless", { fail: 401 }, /Set apiKeyEnv/],
    ["keyless", { fail: 404 }, /model \(fake\) and baseUrl/],
    ["keyless", { fail: 402, message: "Insufficient Balance" }, /Insufficient Balance/],
    ["keyless", { fail: 429, headers: { "retry-after": "3600" } }, /429/],
  ])("on %s, %j ends the run at once and names its cause", async ([gateway, step, cause]) => {
    expect(failureOf(await send(gateway, step))).toMatch(cause);
    expect(agent.model.requests).toHaveLength(1);
  });

  test("a reason that is not in an error field is shown too", async () => {
    const endpoint = await listen((_request, response) => response.writeHead(422).end('{"detail":"No tools here"}'));
    expect(failureOf(await sendTo(endpoint))).toContain("No tools here");
  });

  test("a redirect is not followed, and names baseUrl", async () => {
    const location = `${agent.model.url}/v1/chat/completions`;
    const endpoint = await listen((_request, response) => response.writeHead(308, { location }).end());
    expect(failureOf(await sendTo(endpoint))).toMatch(/308.*baseUrl/);
    expect(agent.model.requests).toEqual([]);
  });

  test("a connection that breaks in an answer is tried again", async () => {
    agent.model.respond = () => (agent.model.requests.length === 1 ? { say: "Half", drop: true } : "Whole.");
    expect(answerOf(await send("keyless"))).toBe("Whole.");
  });

  test("a kept connection that the server has closed, as llama.cpp does after a stream, is none", async () => {
    const used = new Set();
    const call = delta({ tool_calls: [{ function: { name: "bash", arguments: '{"command":"true"}' } }] }, "tool_calls");
    const endpoint = await listen(({ socket }, response) => {
      if (used.has(socket)) socket.destroy();
      else response.end(`data: ${JSON.stringify(used.add(socket).size === 1 ? call : answer[0])}\n\n`);
    });
    expect(answerOf(await sendTo(endpoint, { maxRetries: 0 }))).toBe("Done.");
  });

  test("a key that is not set makes the gateway unavailable", async () => {
    expect(await agent.house.get("/gateways/unset")).toMatchObject({
      status: "unavailable",
      reason: expect.stringMatching(/UNSET_KEY.*apiKeyEnv/),
    });
  });

  test("a web page or a closed port at baseUrl names that setting", async () => {
    const site = await listen((_request, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end("<p>"),
    );
    expect(failureOf(await sendTo(site))).toMatch(/text\/html.*baseUrl/);
    site.close().closeAllConnections();
    const events = await sendTo(site);
    expect(failureOf(events)).toMatch(/ECONNREFUSED.*baseUrl/);
    expect(valuesOf(events, "retry")).toEqual([]);
  });

  test.for([
    [{ baseUrl: "localhost:11434" }, /baseUrl.*must be an address/],
    [{ apiKeyEnv: "sk-12345" }, /apiKeyEnv.*not the key itself/],
  ])("%j stops the start", async ([config, cause]) => {
    await expect(sendTo(agent.model, config)).rejects.toThrow(cause);
  });
});
