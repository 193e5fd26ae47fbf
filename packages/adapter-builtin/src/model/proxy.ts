import type { Agent } from "node:http";
import { proxyUrlFor } from "@sumeru/adapter-kit";
import type { Launch } from "@sumeru/core";
import { HttpsProxyAgent } from "https-proxy-agent";

const agents = new Map<string, Agent>();

/** Node knows nothing of HTTPS_PROXY, without which many networks reach no provider. */
export function proxyFor(url: URL, env: Launch["env"]): Agent | undefined {
  const proxy = proxyUrlFor(url, env);
  if (!proxy) return undefined;
  const agent = agents.get(proxy) ?? new HttpsProxyAgent(proxy, { keepAlive: true });
  agents.set(proxy, agent);
  return agent;
}
