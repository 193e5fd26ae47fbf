import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { startHouse } from "../support/house.ts";

let house;
beforeAll(async () => {
  house = await startHouse();
});

/** fetch would tidy the path first. */
async function ask(path, method = "GET") {
  const [response] = await once(request(house.url, { path, method }).end(), "response");
  const body = await text(response);
  return { ...(body && JSON.parse(body).value), status: response.statusCode };
}

test.each([
  ["/gateways/%64emo/", { status: 200, name: "demo" }],
  ["http://localhost/gateways/demo?", { status: 200, name: "demo" }],
  ["/sessions?q=%E4%BD%A0%E5%A5%BD+a%2Bb&q=second", { status: 200, query: "你好 a+b" }],
  ["/sessions?q=100%", { status: 200, query: "100%" }],
  ["/gateways/%E4%BD%A0", { status: 404, message: expect.stringContaining("你") }],
  [`/sessions/${"x".repeat(300)}`, { status: 404, error: "session_not_found" }],
  ["/gateways/%zz", { status: 404, error: "not_found" }],
  ["/ui/../health", { status: 404, error: "not_found" }],
  ["/ui/..%2Fsumeru.js", { status: 404, error: "not_found" }],
  ["//health?secret", { status: 404, message: expect.stringContaining("no route //health.") }],
])("GET %s", async (path, reply) => {
  expect(await ask(path)).toMatchObject(reply);
});

test("HEAD gets a GET's status without its body", async () => {
  expect(await ask("/gateways", "HEAD")).toEqual({ status: 200 });
  expect(await ask(`${await house.open()}/events`, "HEAD")).toEqual({ status: 200 });
});

async function rawReply(method, version) {
  const socket = connect(new URL(house.url).port, "127.0.0.1");
  socket.write(`${method} /gateways/%E4%BD%A0 HTTP/${version}\r\nHost: localhost\r\nConnection: close\r\n\r\n`);
  const [head, body] = (await text(socket)).split("\r\n\r\n");
  return { stated: Number(/^Content-Length: (\d+)/m.exec(head)?.[1]), sent: Buffer.byteLength(body) };
}

test("a reply states its length in bytes, also to HEAD and over HTTP/1.0", async () => {
  const [get, head, old] = [await rawReply("GET", "1.1"), await rawReply("HEAD", "1.1"), await rawReply("GET", "1.0")];
  expect([get.stated, head.stated, old.stated]).toEqual([get.sent, get.sent, old.sent]);
});

test("a caller that goes on sending after its reply is cut off", async () => {
  const socket = connect(new URL(house.url).port, "127.0.0.1");
  socket.write("POST /nowhere HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\nthe start");
  expect(await text(socket)).toMatch(/^HTTP\/1.1 404 .*not_found/s);
});

test.each([
  ["/import", 400],
  ["/nowhere", 404],
])("after a body that %s did not read to its end, the connection serves the next request", async (path, status) => {
  const socket = connect(new URL(house.url).port, "127.0.0.1");
  socket.write(`POST ${path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2000000\r\n\r\n${"x".repeat(2e6)}`);
  socket.write("GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
  expect((await text(socket)).match(/(?<=HTTP\/1.1 )\d+/g)).toEqual([`${status}`, "200"]);
});
