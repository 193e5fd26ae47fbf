export { type GatewayConfig, type HouseConfig, loadConfig } from "./config/load.ts";
export type { AdapterTable } from "./config/load-adapter.ts";
export { configFileSchema, gatewaySchema, gatewaySettingsSchema } from "./config/schema.ts";
export { expandHome, type KeyPath, YamlFile } from "./config/yaml-file.ts";
export { suggest } from "./explain-issue.ts";
export type { House } from "./house.ts";
export { type Route, route } from "./http/route.ts";
export { createLogger } from "./logger.ts";
export { type RunningHouse, type ServeOptions, serve } from "./serve.ts";
