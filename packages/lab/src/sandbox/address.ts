import { BlockList, isIP } from "node:net";
import { networkInterfaces } from "node:os";

export interface Endpoint {
  /** An IPv6 address has no brackets. */
  host: string;
  port: number;
}

export const bareHost = (host: string): string => host.replace(/^\[|\]$/g, "").toLowerCase();

/** Of a URL or `HOST:PORT`, or null if it is neither. */
export function endpointOf(text: string): Endpoint | null {
  const url = /^[^/]+:\d+$/.test(text) ? `http://${text}` : text;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return null;
  const { hostname, port, protocol } = new URL(url);
  return { host: bareHost(hostname), port: Number(port || (protocol === "https:" ? 443 : 80)) };
}

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|0\.0\.0\.0|::1)$/.test(host);

const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 4 ? "ipv4" : "ipv6");

// 198.18.0.0/15 is not among these, because the VPN clients that many users need give it out for every public name.
const nearby = new BlockList();
for (const range of [
  ...["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24"],
  ...["192.168.0.0/16", "224.0.0.0/3", "::/96", "64:ff9b:1::/48", "fc00::/7", "fe80::/9", "ff00::/8"],
]) {
  const [network = "", bits] = range.split("/");
  nearby.addSubnet(network, Number(bits), familyOf(network));
}

/** Whether an IP address is neither this machine's nor on a private network. */
export function isPublic(address: string): boolean {
  const own = new BlockList();
  for (const entry of Object.values(networkInterfaces()).flat()) {
    if (entry) own.addAddress(entry.address, familyOf(entry.address));
  }
  return isIP(address) !== 0 && ![nearby, own].some((list) => list.check(address, familyOf(address)));
}
