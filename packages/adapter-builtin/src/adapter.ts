import type { Adapter } from "@sumeru/core";
import { type Config, configSchema } from "./config.ts";
import { keyFault } from "./key.ts";
import { homeFiles } from "./prompt/home-files.ts";
import { BuiltinSession } from "./session.ts";
import { bash } from "./tools/bash.ts";
import { edit } from "./tools/edit.ts";
import { read } from "./tools/read.ts";
import type { Tool } from "./tools/tool.ts";
import { Toolbox } from "./tools/toolbox.ts";
import { write } from "./tools/write.ts";

/** The built-in agent as an adapter. A further tool that has the name of one of its four takes that one's place. */
export function builtin({ tools = [] }: { tools?: Tool[] } = {}): Adapter<Config> {
  const toolbox = new Toolbox([bash, read, write, edit, ...tools]);
  return {
    configSchema,
    capabilities: { resume: true, streaming: true },
    inProcess: true,
    readsRecord: true,
    unavailable: (config, { env }) => keyFault(config, env),
    home: ({ apiKeyEnv }) => ({
      skills: homeFiles.skills,
      memory: homeFiles.memory,
      memorySeparator: "\n\n",
      overrides: [],
      login: { files: [], env: new RegExp(`^${apiKeyEnv ?? ""}$`) },
    }),
    createSession: async (context) => new BuiltinSession(context, toolbox),
  };
}
