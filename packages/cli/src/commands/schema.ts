import type { Adapter } from "@sumeru/core";
import { configFileSchema, gatewaySettingsSchema } from "@sumeru/server";
import { z } from "zod";
import { adapters } from "../adapters.ts";
import { stdout } from "../terminal/output.ts";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const variable = String.raw`\$\{\w+\}`;

/** Prints the JSON Schema of sumeru.yaml, in the draft that editors know best. */
export default async function schema(): Promise<void> {
  const file = jsonSchemaOf(configFileSchema);
  const { gateways } = file.properties as { gateways: JsonSchema };
  const gateway = gateways.additionalProperties as Required<JsonSchema>;
  // Another's adapter has the common keys, and its own that nobody here knows.
  gateway.properties.config = partOf(gatewaySettingsSchema.loose());
  (gateway.properties.adapter as JsonSchema).anyOf = [{ enum: Object.keys(adapters) }, { type: "string" }];
  gateway.allOf = await Promise.all(Object.entries(adapters).map(async ([name, load]) => rule(name, await load())));
  stdout.line(JSON.stringify({ ...file, title: "sumeru.yaml" }, null, 2));
}

function rule(name: string, loaded: { default: unknown }): JsonSchema {
  const config = partOf(gatewaySettingsSchema.extend((loaded.default as Adapter).configSchema?.shape ?? {}));
  return {
    if: { properties: { adapter: { const: name } }, required: ["adapter"] },
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
    then: { properties: { config }, ...(config.required && { required: ["config"] }) },
  };
}

function partOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...part } = jsonSchemaOf(schema);
  return part;
}

function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, {
    target: "draft-7",
    io: "input",
    override: ({ jsonSchema }) => asWritten(jsonSchema),
  });
}

/** The loader takes more than the zod schemas say, and an editor must not mark what works. */
function asWritten(schema: JsonSchema): void {
  const widen = (...types: string[]): unknown => Object.assign(schema, { type: [schema.type, ...types] });
  if (schema.enum || schema.format === "uri") {
    schema.anyOf = [schema.enum ? { enum: schema.enum } : { format: "uri" }, { pattern: variable }];
    delete schema.enum;
    delete schema.format;
  } else if (schema.type === "integer" || schema.type === "number" || schema.type === "boolean") {
    widen("string");
    schema.pattern = `${variable}|^${schema.type.includes("boolean") ? "(true|false)" : "[\\d.]+"}$`;
  } else if (schema.type === "string") widen("number", "boolean");
  else if (schema.type === "object" || schema.type === "array") widen("null");
}
