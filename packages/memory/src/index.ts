export { quoted } from "./block.ts";
export { type MemorySettings, memorySettingsSchema } from "./config.ts";
export { Memories } from "./memories.ts";
export { projectOfFolder, resolveProject } from "./project.ts";
