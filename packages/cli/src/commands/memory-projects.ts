import { memoryProjects } from "@sumeru/client";
import { type ClientOptions, connect } from "../connection/connect.ts";
import { ago } from "../terminal/format.ts";
import { note, stdout } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";

export default async function listProjects(options: ClientOptions): Promise<void> {
  const projects = await memoryProjects(connect(options));
  if (options.json) return stdout.json(projects);
  if (projects.length === 0) return note("No project has memory. Give a gateway `memory: true`, or `sumeru ingest`.");
  printTable(projects, [
    { title: "PROJECT", cell: ({ project }) => project },
    { title: "SESSIONS", cell: ({ sessions }) => sessions, align: "right" },
    { title: "ACTIVE", cell: ({ lastActiveAt }) => ago(lastActiveAt) },
  ]);
}
