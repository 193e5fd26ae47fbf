import type { Memory } from "@sumeru/client";
import type { JSX } from "preact";
import { visibleText } from "../text/plain.ts";

const longest = 600;

/** A memory's start. Its session has the rest. */
export function Excerpt({ memory: { content, shortened } }: { memory: Memory }): JSX.Element {
  const start = visibleText(content.slice(0, longest)).trim();
  return <p class="excerpt">{shortened || content.length > longest ? `${start}…` : start}</p>;
}
