import { pickedNode } from "../fleet/node.ts";
import { nodesView } from "../fleet/nodes-page.tsx";
import { homeView } from "../home/home.tsx";
import { memoryView } from "../memory/memory.tsx";
import { searchView } from "../search/search.tsx";
import { sessionView } from "../session/session-page.tsx";
import type { View } from "./view.ts";

/** In the order of the navigation. Another node shares no memory. */
export const views: View[] = [homeView, searchView, ...(pickedNode ? [] : [memoryView]), sessionView, nodesView];
