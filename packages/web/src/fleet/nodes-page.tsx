import type { FleetNode } from "@sumeru/client";
import type { JSX } from "preact";
import { explain } from "../app/format.ts";
import { plural, words } from "../app/language.ts";
import { useTitle, type View } from "../app/view.ts";
import { Blank } from "../parts/blank.tsx";
import { ownNode, pickNode } from "./node.ts";
import { nodeWords, useNodes } from "./node-picker.tsx";

const t = words({
  en: {
    idle: "Idle",
    load: (count: number) => `${count} at work`,
    slots: (count: number) => plural(count, "trial slot"),
    off: "unavailable",
    nothing: "Shares no gateway",
  },
  zh: {
    idle: "空闲",
    load: (count) => `${count} 项运行中`,
    slots: (count) => `可同时运行 ${count} 个试验`,
    off: "不可用",
    nothing: "未共享网关",
  },
});

export const nodesView: View = { name: "nodes", Page: Nodes };

function Nodes(): JSX.Element {
  useTitle(nodeWords.nodes);
  const { value, error } = useNodes();
  if (error) return <Blank title={explain(error)} />;
  return (
    <div class="scroller">
      <div class="page nodes">
        <h1>{nodeWords.nodes}</h1>
        <ul class="card divided">{value?.map(nodeRow)}</ul>
      </div>
    </div>
  );
}

function nodeRow({ name, version, gateways, load, trialSlots }: FleetNode): JSX.Element {
  const shared = gateways.map(({ name, status }) => (status === "ready" ? name : `${name} (${t.off})`));
  return (
    <li key={name}>
      <button type="button" class="button" onClick={() => pickNode(name)}>
        {name}
      </button>
      <p class="facts">
        {name === ownNode.value && <span>{nodeWords.own}</span>}
        <span>{load > 0 ? t.load(load) : t.idle}</span>
        <span>{shared.join(", ") || t.nothing}</span>
        {trialSlots > 0 && <span>{t.slots(trialSlots)}</span>}
        <span>Sumeru {version}</span>
      </p>
    </li>
  );
}
