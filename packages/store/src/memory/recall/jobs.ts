// What the recall thread does. It alone writes the recall index.
import { setImmediate as otherJobs } from "node:timers/promises";
import type { Recalled } from "@sumeru/core";
import { type Connection, emptyWal, removeDatabase } from "../../database/connection.ts";
import { readRecord } from "../../database/open.ts";
import { isDamage, lastSeq } from "../../search/index-file.ts";
import type { ListQuery, RecallQuery, Scope, TurnKey } from "../contract.ts";
import { openRecallIndex, recallFile } from "./index-file.ts";
import { ProjectIndex } from "./project-index.ts";
import { list, recall, sift } from "./recall.ts";
import { repeatsOf } from "./repeats.ts";
import { removeFromSegment } from "./segments.ts";
import type { Embedded } from "./vectors.ts";

const mostLoaded = 32;

export function recallJobs(dataDir: string) {
  const record = readRecord(dataDir);
  const file = recallFile(dataDir);
  /** The latest used comes last. */
  const loaded = new Map<string, ProjectIndex>();
  let opened: Connection | undefined;
  const index = () => (opened ??= openRecallIndex(file));

  function discard(): void {
    opened?.close();
    opened = undefined;
    loaded.clear();
    removeDatabase(file);
  }

  /** A damaged index is begun afresh, once. */
  const mending = <Result>(work: () => Promise<Result>): Promise<Result> =>
    work().catch((error) => {
      if (!isDamage(error)) throw error;
      discard();
      return work();
    });

  function load(scope: Scope): ProjectIndex {
    const project = loaded.get(scope.project) ?? new ProjectIndex({ index: index(), record }, scope);
    loaded.delete(scope.project);
    loaded.set(scope.project, project);
    for (const name of [...loaded.keys()].slice(0, -mostLoaded)) loaded.delete(name);
    return project;
  }

  /** Works on a project's index once that has all that the record has now. Other jobs may unload it meanwhile. */
  const within = <Result>(scope: Scope, work: (project: ProjectIndex) => Result) =>
    mending(async () => {
      for (const goal = lastSeq(record); ; await otherJobs()) {
        const project = load(scope);
        if (project.seq < goal) project.step();
        if (project.seq >= goal) return record.transaction(() => work(project));
      }
    });

  async function remove(seqs: number[]): Promise<void> {
    const gone = new Set(seqs);
    const segments = "SELECT id, project, first, last FROM segments";
    for (const segment of index().all<Record<"id" | "project" | "first" | "last", number>>(segments)) {
      if (!seqs.some((seq) => seq >= segment.first && seq <= segment.last)) continue;
      if (!index().transaction(() => removeFromSegment(index(), segment.id, gone))) continue;
      for (const [name, { id }] of loaded) if (id === segment.project) loaded.delete(name);
    }
    index().run("DELETE FROM vectors WHERE seq IN (SELECT value FROM json_each(?))", JSON.stringify(seqs));
    await emptyWal(index());
  }

  return {
    prepare: (scope: Scope) => within(scope, () => {}),
    recall: (scope: Scope, query: RecallQuery) => within(scope, (project) => recall(project, query)),
    sift: (scope: Scope, query: RecallQuery, memories: Recalled[]) =>
      within(scope, (project) => sift(project, query, memories)),
    unembedded: (scope: Scope, model: string, count: number) =>
      within(scope, (project) => project.vectors(model).missing(count)),
    addVectors: (scope: Scope, model: string, vectors: Embedded[]) =>
      within(scope, (project) => project.vectors(model).add(vectors)),
    list: (scope: Scope, page: ListQuery) => within(scope, (project) => list(project, page)),
    repeats: (scope: Scope, turns: TurnKey[]) => within(scope, (project) => repeatsOf(project, turns)),
    remove: (seqs: number[]) => mending(() => remove(seqs)),
    discard,
  };
}
