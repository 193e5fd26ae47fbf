// The picked node is in the page's query, so that a link to one of its sessions works for anybody.
import { computed, signal } from "@preact/signals";
import { SumeruClient } from "@sumeru/client";
import { apiPath, token } from "../app/house.ts";
import { houseUrl } from "../app/remembered.ts";

/** Empty for the house that serves this page, all of which is open to it. */
export const pickedNode = new URLSearchParams(location.search).get("node") ?? "";
apiPath.value = pickedNode && `nodes/${encodeURIComponent(pickedNode)}`;

/** The house that serves this page, whichever node is picked. */
export const front = computed(() => new SumeruClient({ url: houseUrl.href, token: token.value }));

/** That house's name in its fleet, or empty if it is in none. */
export const ownNode = signal("");

export function pickNode(node: string, hash = "#/"): void {
  location.assign(`./${node === ownNode.value ? "" : `?node=${encodeURIComponent(node)}`}${hash}`);
}
