import { expect, test } from "vitest";
import { proxyFor } from "../src/model/proxy.ts";

test.for([
  ["https://api.example.com", { HTTPS_PROXY: "proxy:1" }, "proxy:1"],
  ["https://api.example.com", { HTTP_PROXY: "http://proxy:1" }, undefined],
  ["https://api.example.com", { https_proxy: "http://proxy:1", NO_PROXY: "a, .Example.com" }, undefined],
  ["https://api.example.com", { https_proxy: "http://proxy:1", no_proxy: "ample.com" }, "proxy:1"],
  ["http://box:8080", { http_proxy: "http://proxy:1", no_proxy: "box:8080" }, undefined],
  ["http://box:8080", { http_proxy: "http://proxy:1", no_proxy: "*" }, undefined],
  ["http://localhost:11434", { http_proxy: "http://proxy:1" }, undefined],
])("%s with %j goes through %s", ([url, env, proxy]) => {
  expect(proxyFor(new URL(url), env)?.proxy.host).toBe(proxy);
});
