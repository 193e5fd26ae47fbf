import type { Launch } from "@sumeru/core";

const proxied = new Map<string, Promise<typeof fetch>>();

/** Node's own fetch knows nothing of HTTPS_PROXY, without which many networks reach no provider. */
export async function fetchFor({ hostname }: URL, env: Launch["env"]): Promise<typeof fetch> {
  const settings = {
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? "",
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? "",
    noProxy: env.no_proxy ?? env.NO_PROXY ?? "",
  };
  const isLocal = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  if (isLocal || !(settings.httpProxy || settings.httpsProxy)) return fetch;

  const id = JSON.stringify(settings);
  const through =
    proxied.get(id) ??
    import("undici").then(({ default: undici }) => {
      const dispatcher = new undici.EnvHttpProxyAgent(settings);
      return ((url: string, init: object) => undici.fetch(url, { ...init, dispatcher })) as unknown as typeof fetch;
    });
  proxied.set(id, through);
  return through;
}
