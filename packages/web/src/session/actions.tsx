import type { ExportFormat, Session } from "@sumeru/client";
import type { JSX } from "preact";
import { go, link } from "../app/address.ts";
import { client } from "../app/house.ts";
import { plural, words } from "../app/language.ts";
import { attempt, notify } from "../app/notices.tsx";
import { moveItems } from "../fleet/move.tsx";
import { pickedNode } from "../fleet/node.ts";
import { Dialog, showDialog } from "../parts/dialog.tsx";
import { Menu } from "../parts/menu.tsx";
import { PlaceFields, placeOf } from "../parts/place-fields.tsx";
import { saveFile } from "../parts/save-file.ts";
import { titleOf } from "../parts/session-list.tsx";
import { draftOf } from "./draft.ts";

const t = words({
  en: {
    menu: "Session actions",
    find: "Search this session",
    fork: "Fork",
    forkAt: (turn: number) => `Fork from turn ${turn}`,
    forkHint: "The new session keeps the conversation up to this turn. Files are not rolled back.",
    bundle: "Export as a bundle",
    markdown: "Export as Markdown",
    atif: "Export as ATIF",
    close: "Close",
    closeTitle: "Close this session?",
    closeHint: "Its agent is ended, and it takes no more messages. It can still be read, searched and forked.",
    purge: "Purge",
    purgeTitle: "Purge this session?",
    purgeHint: (title: string) => `“${title}” is erased from the record and from search. This cannot be undone.`,
    kept: (forks: number) => `The session is purged, but some of its turns remain in ${plural(forks, "fork")}:`,
  },
  zh: {
    menu: "会话操作",
    find: "在此会话中搜索",
    fork: "分叉",
    forkAt: (turn) => `从第 ${turn} 轮分叉`,
    forkHint: "新会话保留到这一轮为止的对话，文件不会回滚。",
    bundle: "导出为会话包",
    markdown: "导出为 Markdown",
    atif: "导出为 ATIF",
    close: "关闭会话",
    closeTitle: "关闭此会话？",
    closeHint: "智能体将被结束，会话不再接收消息，但仍可查看、搜索和分叉。",
    purge: "彻底删除",
    purgeTitle: "彻底删除此会话？",
    purgeHint: (title) => `“${title}”将从记录和搜索中抹除，且无法恢复。`,
    kept: (forks) => `会话已删除，但仍有 ${forks} 个分叉保留着它的部分内容：`,
  },
});

export const forkLabel = (turn: number): string => t.forkAt(turn);

export function openFork({ id, gateway, config, turns }: Session, atTurn = turns - 1): void {
  const fork = async (fields: Record<string, string>): Promise<void> => {
    const made = await client.value.fork(id, { atTurn, ...placeOf(fields) });
    go(link(["sessions", made.id]));
  };
  showDialog(
    <Dialog title={t.forkAt(atTurn)} action={t.fork} onSubmit={fork}>
      <p class="muted">{t.forkHint}</p>
      <PlaceFields gateway={gateway} folder={config.cwd} />
    </Dialog>,
  );
}

function openClose({ id }: Session): void {
  showDialog(
    <Dialog title={t.closeTitle} action={t.close} onSubmit={() => client.value.close(id)}>
      <p>{t.closeHint}</p>
    </Dialog>,
  );
}

function openPurge(session: Session): void {
  const purge = async (): Promise<void> => {
    const { keptBy } = await client.value.purge(session.id);
    draftOf(session.id).value = "";
    if (keptBy.length > 0) notify(`${t.kept(keptBy.length)} ${keptBy.join(", ")}`);
    go(link([]));
  };
  showDialog(
    <Dialog title={t.purgeTitle} action={t.purge} dangerous onSubmit={purge}>
      <p>{t.purgeHint(titleOf(session))}</p>
    </Dialog>,
  );
}

async function save({ id }: Session, format: ExportFormat): Promise<void> {
  const download = await client.value.export(id, { format });
  saveFile(download.fileName, await download.blob());
}

export function SessionActions({ session }: { session: Session }): JSX.Element {
  const formats = ["bundle", "markdown", "atif"] as const;
  const items = [
    { label: t.find, onChoose: () => go(link(["search"], { session: session.id })) },
    ...(session.turns > 0 ? [{ label: t.fork, onChoose: () => openFork(session) }] : []),
    ...moveItems(session),
    ...formats.map((format) => ({ label: t[format], onChoose: () => attempt(() => save(session, format)) })),
    ...(session.status === "closed" ? [] : [{ label: t.close, onChoose: () => openClose(session) }]),
    ...(pickedNode ? [] : [{ label: t.purge, dangerous: true, onChoose: () => openPurge(session) }]),
  ];
  return <Menu label={t.menu} items={items} />;
}
