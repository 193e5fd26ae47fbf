// Each limit, on a house whose heap is capped: input past it is refused, and input just under it works.
// The memory that a case may take is in its row, and is far less than its input would take unchecked.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { packed, tarEntry } from "../../packages/store/test/archives.ts";
import { gateway, steps } from "../support/acp-script.ts";
import { builtinGateway } from "../support/builtin.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { startHouse } from "../support/house.ts";
import { patience, scale } from "./budget.ts";

const MiB = 2 ** 20;
const peakMiB = ({ pid }) => /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;

/** Gives the house, with a check that it still answers and that its peak has risen by less than `mostMiB`. */
async function capped(mostMiB, gateways = { demo: { adapter: "demo" } }) {
  const house = await startHouse({ gateways }, { env: { NODE_OPTIONS: `--max-old-space-size=${64 + mostMiB}` } });
  const atRest = existsSync("/proc") && peakMiB(house);
  onTestFinished(async () => {
    expect(await house.get("/health")).toEqual({ status: "ok" });
    if (atRest) expect(peakMiB(house) - atRest).toBeLessThan(mostMiB);
    await house.stop();
  });
  return house;
}

function* endless(start, piece) {
  yield start;
  for (const chunk = Buffer.from(piece.repeat(2 ** 16 / piece.length + 1)); ; ) yield chunk;
}

/** Writes to the house until it replies. */
async function raw(house, pieces) {
  const socket = connect(new URL(house.url).port, "127.0.0.1").setEncoding("utf8");
  Readable.from(pieces).pipe(socket, { end: false });
  let reply = "";
  for await (const piece of socket) {
    reply += piece;
    if (reply.endsWith("}}")) break;
  }
  return JSON.parse(reply.slice(reply.indexOf("{")));
}

const post = (path, body) => (house) => house.call("POST", path, body());
const capture = (messages) =>
  post("/memory/capture", () => ({ project: "app", conversation: "1", messages: messages() }));
const withInput = (input) =>
  capture(() => [{ role: "assistant", content: "", toolCalls: [{ tool: "a", input: input() }] }]);
const message = (body) => async (house) =>
  house.call("POST", `${await house.open()}/messages`, body(), { accept: "application/json" });
const search = (path, q) => (house) => house.call("GET", `${path}?${new URLSearchParams({ project: "app", q })}`);
const chinese = (length) =>
  Array.from({ length }, (_, at) => String.fromCharCode(0x4e00 + ((at * 7919) % 20_000))).join("");

function unending(piece) {
  const chunk = piece.repeat(2 ** 13);
  const head = 'POST /memory HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nc\r\n{"content":"\r\n';
  return (house) => raw(house, endless(head, `${chunk.length.toString(16)}\r\n${chunk}\r\n`));
}

/** Gzip members may follow one another, so a large entry is one small member many times over. */
function zeros(path, mebibytes) {
  const header = gzipSync(tarEntry(path, undefined, { size: mebibytes * MiB }));
  return Buffer.concat([header, ...Array(mebibytes).fill(gzipSync(Buffer.alloc(MiB)))]);
}
const importing = (bundle) => post("/import", bundle);
const node = "cas/0000000000000.bin";
const cborListOfMaps = (length) =>
  Buffer.concat([Buffer.from(`9a${length.toString(16).padStart(8, "0")}`, "hex"), Buffer.alloc(length, 0xa0)]);

test.for([
  ["a message past 8 MiB", message(() => ({ content: "a".repeat(8 * MiB + 1) })), /too_large.*8 MiB/, 80],
  ["a body without an end", unending("a"), /too_large.*8 MiB/, 60],
  ["escapes without an end", unending("\\u767b"), /too_large.*8 MiB/, 80],
  ["a capture past 8 MiB", withInput(() => "a".repeat(9 * MiB)), /too_large.*pieces/, 60],
  ["millions of values", withInput(() => Array(2e6).fill({})), /too_large.*500,000/, 60],
  ["millions of levels", message(() => "[".repeat(4e6) + "]".repeat(4e6)), /too_large.*500,000/, 60],
  ["a long list of wrong messages", capture(() => Array(240_000).fill({})), /^invalid_request.{9,200}$/, 80],
  [
    "a long list of wrong calls",
    capture(() => [{ toolCalls: Array(490_000).fill(0) }]),
    /^invalid_request.{9,200}$/,
    80,
  ],
  ["a query past 4,096 characters", search("/sessions", chinese(4097)), /invalid_request.*4096/, 40],
  ["a URL without an end", (house) => raw(house, endless("GET /?q=", "a")), /too_large.*128 KiB/, 60],
  ["a header without an end", (house) => raw(house, endless("GET / HTTP/1.1\r\nA: ", "a")), /too_large.*128 KiB/, 60],
  ["a URL that is not encoded", (house) => raw(house, ["GET /sessions?q=登录 HTTP/1.1\r\n\r\n"]), /Percent-encode/, 40],
  ["a bundle's entry past 256 MiB", importing(() => zeros(node, 257)), /too_large.*256 MiB/, 100],
  ["384 MiB that are not nodes", importing(() => Buffer.concat([zeros("a", 200), zeros("b", 200)])), /384 MiB/, 150],
  ["101 entries that are not nodes", importing(() => packed({ ...Array(101).fill("") })), /over 100/, 100],
  ["a node of millions of values", importing(() => packed({ [node]: cborListOfMaps(2e7) })), /2,000,000 values/, 150],
  ["a manifest of millions of levels", importing(() => packed({ "manifest.json": "[".repeat(2e7) })), /longer/, 150],
])("%s is refused", async ([, send, refusal, mostMiB]) => {
  const { value } = await send(await capped(mostMiB));
  expect(`${value.error}: ${value.message}`).toMatch(refusal);
});

test.for([
  ["a message of 8 MiB", message(() => ({ content: '"a",'.repeat(2 * MiB) })), 200],
  ["that message in Chinese, escaped", message(() => `{"content":"${"\\u767b".repeat((8 * MiB) / 3)}"}`), 200],
  ["half a million values", withInput(() => Array(499_000).fill(0)), 200],
  [
    "half a million levels",
    post(
      "/memory/capture",
      () =>
        `{"project":"a","conversation":"1","messages":[{"role":"user","content":"","toolCalls":[{"tool":"a","input":${"[".repeat(499_000)}${"]".repeat(499_000)}}]}]}`,
    ),
    200,
  ],
  ...["/sessions", "/memory/search", "/memory/recall"].map((path) => [
    `a query of 4,096 Chinese characters to ${path}`,
    (house) =>
      capture(() => [{ role: "user", content: chinese(20_000) }])(house).then(() => search(path, chinese(4096))(house)),
    150,
  ]),
])("%s is taken", async ([, send, mostMiB]) => {
  expect(await send(await capped(mostMiB))).toMatchObject({ status: 200 });
});

test("a session's 101st queued message is refused", async () => {
  const house = await capped(80);
  const session = await house.open();
  await (await house.stream(session, "/ask wait")).until("permission");
  const queue = () => house.request("POST", `${session}/messages`, { content: "Next", queue: true });
  const statuses = (await Promise.all(Array.from({ length: 101 }, queue))).map(({ status }) => status);
  expect(statuses.sort()).toEqual([...Array(100).fill(200), 429]);
});

const piece = "a".repeat(2 ** 16);
const ending = async (house, content) => (await house.send(await house.open("agent"), content)).at(-1);

test.for([
  ...(scale > 1 ? [["text without an end", { repeat: [{ say: piece }] }, /64 MiB in one turn/, 800]] : []),
  ["line without an end", { repeat: [{ print: piece }] }, /line/, 250],
  ["noise without an end", { repeat: [{ print: "a\n".repeat(1000) }] }, /not ACP/, 100],
])("an agent's %s is stopped", patience, async ([, step, cause, mostMiB]) => {
  const { event, value } = await ending(await capped(mostMiB, { agent: gateway() }), steps(step));
  expect(`${event}: ${value.message}`).toMatch(cause);
});

test.for([
  ["line", 200, "data: ", "a"],
  ["tool call", 200, "", `data: {"choices":[{"delta":{"tool_calls":[{"function":{"arguments":"${piece}"}}]}}]}\n\n`],
  ["error", 400, "", "a"],
])("a model's %s without an end is stopped", async ([, status, start, repeated]) => {
  const model = createServer((_, response) => {
    response.writeHead(status, { "content-type": "text/event-stream" });
    pipeline(endless(start, repeated), response).catch(() => {});
  });
  await once(model.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => model.close());
  const agent = builtinGateway({ url: `http://127.0.0.1:${model.address().port}` }, { maxRetries: 0 });
  expect((await ending(await capped(400, { agent }), "Hello")).value.message).toMatch(/MiB/);
});

test("a command's 500 MB of output are cut as they come", async () => {
  const model = await startFakeModel();
  onTestFinished(() => model.close());
  const house = await capped(120, { agent: builtinGateway(model, { permissions: "allow" }) });
  expect(await ending(house, script({ run: "yes | head -c 500000000" }))).toMatchObject({ event: "done" });
});

test.skipIf(scale === 1)("a turn of nearly 64 Mi characters is recorded, exported and imported", patience, async () => {
  const house = await capped(1200, { agent: gateway() });
  const session = await house.open("agent");
  expect((await house.send(session, steps({ repeat: [{ say: piece }], times: 1000 }))).at(-1).event).toBe("done");
  const bundle = Buffer.from(await (await house.request("POST", `${session}/export`)).arrayBuffer());
  expect(await (await capped(800)).call("POST", "/import", bundle)).toMatchObject({ status: 201 });
});
