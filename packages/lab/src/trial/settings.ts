// An agent's settings come as variables, JSON, YAML, TOML or .env files. The lab must find two things in any of them.
import { parse } from "yaml";
import { type Endpoint, endpointOf } from "../sandbox/address.ts";

export type Setting = [key: string, value: string];

/** Every text value with the nearest key, also from within values that are JSON themselves. */
export function settingsIn(data: unknown, key = ""): Setting[] {
  if (typeof data === "string") {
    const inner = data.startsWith("{") && mappingIn(data);
    return inner ? settingsIn(inner) : [[key, data]];
  }
  if (typeof data !== "object" || data === null) return [];
  return Object.entries(data).flatMap(([name, value]) => settingsIn(value, Array.isArray(data) ? key : name));
}

export function settingsInFile(text: string): Setting[] {
  const assignments = [...text.matchAll(/^\s*(?:export\s+)?([\w.-]+)\s*=\s*(?:"(.*?)"|'(.*?)'|(\S+))/gm)];
  const assigned = assignments.map(([, key = "", ...values]): Setting => [key, values.find(Boolean) ?? ""]);
  return [...settingsIn(mappingIn(text)), ...assigned];
}

/** Null unless it is a mapping in JSON or YAML. */
export function mappingIn(text: string): object | null {
  try {
    const data: unknown = /^\s*\{/.test(text) ? JSON.parse(text) : parse(text, { logLevel: "error" });
    return data?.constructor === Object ? data : null;
  } catch {
    return null;
  }
}

/** The addresses of models. */
export function endpointsIn(settings: readonly Setting[]): Endpoint[] {
  return settings.flatMap(([key, value]) => (/(base_?url|api_?base)$/i.test(key) && endpointOf(value)) || []);
}

export function isSecretKey(key: string): boolean {
  return /(key|key_id|token|secret|password|authorization|headers)$|^(access|refresh)$/i.test(key);
}

/** Shorter values are placeholders, such as "dummy", and masking them would garble ordinary text. */
const shortestSecret = 8;

export function secretsIn(settings: readonly Setting[]): Setting[] {
  return settings.flatMap(([key, value]) => {
    // Output is masked a line at a time, and a header's value may show without its name.
    const parts = isSecretKey(key) ? [value, ...(value.match(/\S{16,}/g) ?? [])] : [];
    const password = /^\w+:\/\/[^/@:]*:([^/@]+)@/.exec(value)?.[1];
    return [...parts, password ?? ""].flatMap((part): Setting[] =>
      part.length >= shortestSecret ? [[key, part]] : [],
    );
  });
}
