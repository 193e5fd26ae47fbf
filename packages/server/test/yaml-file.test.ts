// biome-ignore-all lint/suspicious/noTemplateCurlyInString: it is the config's own syntax
import { expect, test } from "vitest";
import { z } from "zod";
import { substituteVariables } from "../src/config/variables.ts";
import { YamlFile } from "../src/index.ts";

const schema = z.looseObject({ mode: z.enum(["ask", "allow"]).optional(), memory: z.boolean().optional() });

function read(text) {
  const file = new YamlFile("a.yaml", text);
  substituteVariables(file, { TOKEN: "secret" });
  return file.check(schema);
}

const bomb = (first, next) =>
  [
    `a0: &a0 ${first}`,
    ...Array.from({ length: 14 }, (_, at) => `a${at + 1}: &a${at + 1} ${next(Array(9).fill(`*a${at}`))}`),
  ].join("\n");

test.for([
  ["mode: Allow", { mode: "allow" }],
  ["memory: yes", { memory: true }],
  ["memory: Off", { memory: false }],
  ["token: !!str 12", { token: "12" }],
  ["command: [sh, -c, $TOKEN]", { command: ["sh", "-c", "$TOKEN"] }],
  ["token: $${TOKEN}", { token: "${TOKEN}" }],
  [`a: &a {b: c}\nmany: [${Array(500).fill("*a")}]`, { many: Array(500).fill({ b: "c" }) }],
])("%# is read as it was meant", ([text, meant]) => expect(read(text)).toMatchObject(meant));

test.for([
  ["token: $TOKEN", /:1: token: write \$\{TOKEN\}/],
  ["token: ${TOKEN:-other}", /:1: token: write \$\{TOKEN\}/],
  ["token: '%TOKEN%'", /:1: token: write \$\{TOKEN\}/],
  ["a: b\ntoken: !abc def", /:2: put a text that starts with ! in quotes/],
  ["hosts:\n  - *.example.com", /:2: put a text that starts with \* in quotes/],
  ["auth: {token: ${TOKEN}}", /:1: within \{ \} or \[ \], put \$\{VAR\} in quotes/],
  ['cwd: "C:\\Users"', /:1: .*single quotes/],
  ["a: b\n---\n", /:2: a second document/],
  [`a: ${"[".repeat(20_000)}${"]".repeat(20_000)}`, /nested too deeply/],
  ["a: &a {b: *a}", /aliases/],
  [bomb("[x]", (all) => `[${all}]`), /alias/],
  [bomb("[]", (all) => `[${all}]`), /alias/],
  [bomb("{x: y}", (all) => `{<<: [${all}]}`), /alias/],
])("%# is refused with its cause", ([text, cause]) => expect(() => read(text)).toThrow(cause));
