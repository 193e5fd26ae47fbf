import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";

const schema = JSON.parse(readFileSync(new URL("../../../dist/sumeru.schema.json", import.meta.url), "utf8"));
const validate = new Ajv({ strict: false, validateFormats: false }).compile(schema);

test.each([
  [true, readFileSync(new URL("../../../sumeru.yaml", import.meta.url), "utf8")],
  [true, `gateways: { a: { adapter: demo, config: { maxTurns: "\${N}", permissions: "\${P}", env: { PORT: 80 } } } }`],
  [true, "gateways: { a: { adapter: ./mine.js, config: { mine: 1 } } }"],
  [true, "gateways: { a: { adapter: builtin, config: { baseUrl: 'http://a', model: m, body: { a: [1, {}] } } } }"],
  [false, "gateways: { a: { adapter: claude-code, config: { maxturns: 3 } } }"],
  [false, "gateways: { a: { adapter: demo, config: { maxTurns: many } } }"],
  [false, "gateways: { a: { adapter: ./mine.js, config: { permissions: always } } }"],
  [false, "gateways: { a: { adapter: acp } }"],
  [false, "gateway: {}"],
])("the JSON Schema gives %s for %j", (valid, text) => {
  expect(validate(parse(text))).toBe(valid);
});
