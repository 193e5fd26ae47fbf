import { fileURLToPath } from "node:url";
import { resolveProject } from "@sumeru/memory";
import { CommandError } from "../exit-codes.ts";

/**
 * Only the client grants a project: by its roots, or else by where it started the server. The folder that a model
 * names can choose among those or be refused, so nothing that it says reaches another.
 */
export class ServedProjects {
  /** Hermes and DeepSeek Harness have no roots, and may send all their conversations' calls to one server. */
  #isShared = false;

  choose(folder: string | undefined, roots: { uri: string }[]): string {
    const asked = folder && resolveProject(folder).project;
    const isAsked = (granted: string): boolean => resolveProject(granted).project === asked;
    const rooted = roots.map(({ uri }) => fileURLToPath(uri));
    if (rooted[0]) return rooted.find(isAsked) ?? rooted[0];

    const start = process.cwd();
    if (asked ? isAsked(start) : !this.#isShared) return start;
    this.#isShared = true;
    throw new CommandError(asked ? elsewhere : "Give `folder`: this server has calls from several projects.", "usage");
  }
}

/** It does not say which project, or a model would try again with that. */
const elsewhere =
  "This memory server was started in another project, and serves only that one. If the conversation began in another " +
  "folder than you gave, give that. Otherwise tell the user to start the agent in this project, or to run " +
  "`sumeru mcp` with --project.";
