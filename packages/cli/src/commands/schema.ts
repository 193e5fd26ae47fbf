import type { Adapter } from "@sumeru/core";
import { configFileSchema, gatewaySettingsSchema } from "@sumeru/server";
import { z } from "zod";
import { adapters } from "../adapters.ts";
import { stdout } from "../terminal/output.ts";

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Mapping = JsonSchema & { properties: Record<string, JsonSchema> };

const variable = String.raw`\$\{\w+\}`;

/** Prints the JSON Schema of sumeru.yaml, in the draft that editors know best. */
export default async function schema(): Promise<void> {
  const configs = await Promise.all(
    Object.entries(adapters).map(async ([name, load]) => {
      const { configSchema } = (await load()).default as Adapter;
      return [name, gatewaySettingsSchema.extend(configSchema?.shape ?? {})] as const;
    }),
  );
  // Converted as one, so that the parts share one list of definitions.
  const parts = z.object({
    file: configFileSchema,
    commonConfig: gatewaySettingsSchema.loose(),
    configs: z.object(Object.fromEntries(configs)),
  });
  const { $schema, definitions, properties } = z.toJSONSchema(parts, {
    target: "draft-7",
    io: "input",
    override: ({ jsonSchema }) => asWritten(jsonSchema),
  });
  const { file, commonConfig, configs: byAdapter } = properties as Record<keyof typeof parts.shape, Mapping>;
  const gateway = (file.properties.gateways as JsonSchema).additionalProperties as Mapping;
  gateway.properties.config = commonConfig;
  (gateway.properties.adapter as JsonSchema).anyOf = [{ enum: Object.keys(adapters) }, { type: "string" }];
  gateway.allOf = Object.entries(byAdapter.properties).map(([name, config]) => ({
    if: { properties: { adapter: { const: name } }, required: ["adapter"] },
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
    then: { properties: { config }, ...(config.required && { required: ["config"] }) },
  }));
  stdout.line(JSON.stringify({ $schema, title: "sumeru.yaml", ...file, definitions }, null, 2));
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
