import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { ProjectMemory, type Transport } from "@sumeru/client";
import { type ClientOptions, connect } from "../connection/connect.ts";

export interface ProjectOptions extends ClientOptions {
  project?: string;
}

/** A word that names nothing here is a project's plain name. */
export function openMemory(options: ProjectOptions, transport?: Transport): ProjectMemory {
  const project = options.project || ".";
  const isPath = /^\.{0,2}\//.test(project) || existsSync(project);
  return new ProjectMemory(connect(options, transport), isPath ? resolve(project) : project);
}
