export { type MemorySettings, memorySettingsSchema } from "./config.ts";
export { Memories, type Recollection } from "./memories.ts";
export { projectOfFolder } from "./project.ts";
