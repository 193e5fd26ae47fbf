import type { Launch } from "@sumeru/core";

/** The proxy that the usual variables choose for a URL, if any. Node knows nothing of them. */
export function proxyUrlFor({ protocol, hostname, host }: URL, env: Launch["env"]): string | undefined {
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
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}
