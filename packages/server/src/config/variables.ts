import type { YamlFile } from "./yaml-file.ts";

export type Environment = Record<string, string | undefined>;

const reference = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

const otherSyntax = /^(?:\$([A-Z_][A-Z\d_]*)|%([A-Z_][A-Z\d_]*)%|\$\{(\w+)[:?-].*\})$/;

export function isSecretName(name: string): boolean {
  return /(KEY|TOKEN|SECRET|PASSWORD)$/i.test(name);
}

/** Pairs of name and value. Masking a shorter value would garble ordinary text. */
export function secretsIn(env: Environment): [string, string][] {
  return Object.entries(env).flatMap(([name, value = ""]) =>
    isSecretName(name) && value.length >= 12 ? [[name, value]] : [],
  );
}

/** The variables that a part of the config names: as `${VAR}`, or as the value of a key such as `apiKeyEnv`. */
export function variablesNamedIn(part: unknown): string[] {
  if (typeof part === "string") return [...part.matchAll(reference)].flatMap((match) => match[2] ?? []);
  if (typeof part !== "object" || part === null) return [];
  return Object.entries(part).flatMap(([key, value]) =>
    key.endsWith("Env") && typeof value === "string" ? [value] : variablesNamedIn(value),
  );
}

/** Replaces each `${VAR}` in the file's values. `$${VAR}` stands for that text itself. */
export function substituteVariables(file: YamlFile, env: Environment): void {
  file.mapText((text, at) => {
    // Taken as text, `token: $TOKEN` would be a token that anyone can guess. In a list, it may be for a shell.
    const meant = typeof at.at(-1) === "string" && otherSyntax.exec(text)?.slice(1).join("");
    if (meant) throw new Error(`write \${${meant}} to read that variable`);
    return text.replaceAll(reference, (whole, escaped: string, name: string) => {
      const value = escaped ? whole.slice(1) : env[name];
      if (value === undefined) throw new Error(`the variable ${name} is not set. Export it before you start.`);
      return value;
    });
  });
}

/** Less each variable that holds one of these, even as part of a URL. */
export function withoutValues(env: Environment, values: (string | undefined)[]): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([, text]) => !values.some((value) => value && text?.includes(value))),
  );
}

/** What a gateway's agent inherits: all but the house's own credentials and the keys that only others name. */
export function inheritedEnvironment(
  env: Environment,
  named: { here: string[]; elsewhere: string[] },
  token: string | undefined,
): Record<string, string> {
  const withheld = (name: string): boolean =>
    name === "SUMERU_TOKEN" ||
    name === "SUMERU_TOKEN_FILE" ||
    env[name] === token ||
    (isSecretName(name) && named.elsewhere.includes(name) && !named.here.includes(name));
  return Object.fromEntries(
    Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined && !withheld(entry[0])),
  );
}
