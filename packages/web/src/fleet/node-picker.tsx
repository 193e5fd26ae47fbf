import "./fleet.css";
import type { FleetNode } from "@sumeru/client";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { link } from "../app/address.ts";
import { words } from "../app/language.ts";
import { type Loaded, useLoaded } from "../app/use-loaded.ts";
import { front, ownNode, pickedNode, pickNode } from "./node.ts";

export const nodeWords = words({
  en: { node: "Node", nodes: "Nodes", own: "this house", gone: "no answer" },
  zh: { node: "节点", nodes: "全部节点", own: "本机", gone: "无响应" },
});

export const useNodes = (): Loaded<FleetNode[]> => useLoaded((_, signal) => front.value.nodes({ signal }), [], 3000);

/** A house that is in no fleet shows nothing. */
export function NodePicker(): JSX.Element | null {
  const { value } = useLoaded((_, signal) => front.value.instance({ signal }), []);
  useEffect(() => {
    if (value) ownNode.value = value.node ?? "";
  }, [value]);
  return ownNode.value ? <Picker /> : null;
}

function Picker(): JSX.Element {
  const live = useNodes().value?.map(({ name }) => name);
  const current = pickedNode || ownNode.value;
  const label = (name: string): string => {
    const remark = name === ownNode.value ? nodeWords.own : live && !live.includes(name) && nodeWords.gone;
    return remark ? `${name} (${remark})` : name;
  };
  return (
    <div class="node-picker">
      <select aria-label={nodeWords.node} value={current} onChange={(event) => pickNode(event.currentTarget.value)}>
        {[...new Set([ownNode.value, ...(live ?? []), current])].map((name) => (
          <option key={name} value={name}>
            {label(name)}
          </option>
        ))}
      </select>
      <a href={link(["nodes"])}>{nodeWords.nodes}</a>
    </div>
  );
}
