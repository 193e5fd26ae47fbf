import type { Agent } from "node:http";
import type { Launch } from "@sumeru/core";
import { HttpsProxyAgent } from "https-proxy-agent";

const agents = new Map<string, Agent>();

/** Node knows nothing of HTTPS_PROXY, without which many networks reach no provider. */
export function proxyFor({ protocol, hostname, host }: URL, env: Launch["env"]): Agent | undefined {
  const setting = (name: string): string => env[name] || env[name.toUpperCase()] || "";
  const proxy = setting(protocol === "https:" ? "https_proxy" : "http_proxy");
  const exempt = setting("no_proxy")
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ""));
  const isExempt = exempt.some(
    (entry) => entry === "*" || [hostname, host].some((own) => `.${own}`.endsWith(`.${entry}`)),
  );
  if (!proxy || isExempt || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) return undefined;

  const agent =
    agents.get(proxy) ?? new HttpsProxyAgent(proxy.includes("://") ? proxy : `http://${proxy}`, { keepAlive: true });
  agents.set(proxy, agent);
  return agent;
}
