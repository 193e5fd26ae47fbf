import type { Session } from "@sumeru/client";
import type { JSX } from "preact";
import { link } from "../app/address.ts";
import { client } from "../app/house.ts";
import { words } from "../app/language.ts";
import { Dialog, showDialog } from "../parts/dialog.tsx";
import { ownNode, pickedNode, pickNode } from "./node.ts";
import { nodeWords, useNodes } from "./node-picker.tsx";

const t = words({
  en: {
    title: "Move to another node",
    move: "Move",
    folder: "Folder on that node",
    hint: (gateway: string) => `The conversation moves, and its files do not. The node must share ${gateway}.`,
  },
  zh: {
    title: "迁移到其他节点",
    move: "迁移",
    folder: "该节点上的工作目录",
    hint: (gateway) => `只迁移对话，不迁移文件。目标节点须共享 ${gateway}。`,
  },
});

/** For a session's menu. */
export function moveItems(session: Session): { label: string; onChoose(): void }[] {
  if (!ownNode.value || session.status === "closed") return [];
  return [{ label: t.title, onChoose: () => showDialog(<Move session={session} />) }];
}

function Move({ session: { id, gateway } }: { session: Session }): JSX.Element {
  const here = pickedNode || ownNode.value;
  const targets = useNodes().value?.filter(
    ({ name, gateways }) => name !== here && gateways.some((shared) => shared.name === gateway),
  );
  const move = async ({ node = "", cwd }: Record<string, string>): Promise<void> => {
    await client.value.move(id, { node, config: { cwd: cwd || undefined } });
    pickNode(node, link(["sessions", id]));
  };
  return (
    <Dialog title={t.title} action={t.move} onSubmit={move}>
      <p class="muted">{t.hint(gateway)}</p>
      <label class="field">
        {nodeWords.node}
        <select name="node" required>
          {targets?.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <label class="field">
        {t.folder}
        <input name="cwd" autocapitalize="off" spellcheck={false} />
      </label>
    </Dialog>
  );
}
