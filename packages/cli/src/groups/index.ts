import { care } from "./care.ts";
import type { Group } from "./declare.ts";
import { fleet } from "./fleet.ts";
import { house } from "./house.ts";
import { lab } from "./lab.ts";
import { memory } from "./memory.ts";
import { record } from "./record.ts";
import { talk } from "./talk.ts";

/** The groups of commands, in the order of the help. Every run loads them all, so they import no command's code. */
export const groups: Group[] = [
  // One a line.
  house,
  talk,
  record,
  care,
  memory,
  lab,
  fleet,
];
