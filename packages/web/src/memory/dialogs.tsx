import { type Memory, ProjectMemory } from "@sumeru/client";
import { go, link } from "../app/address.ts";
import { client } from "../app/house.ts";
import { plural, words } from "../app/language.ts";
import { notify } from "../app/notices.tsx";
import { Dialog, showDialog } from "../parts/dialog.tsx";
import { Excerpt } from "./excerpt.tsx";

export const forgetWords = words({
  en: {
    forget: "Forget",
    title: "Forget this?",
    hint: "It is never recalled again, and this cannot be undone. The turn stays in its session until that is purged.",
    repeats: (count: number) => `It was repeated in ${plural(count, "turn")}. Forget those too?`,
  },
  zh: {
    forget: "忘记",
    title: "忘记这条记忆？",
    hint: "它将不再被召回，且无法恢复。彻底删除会话之前，这一轮仍保留在会话中。",
    repeats: (count) => `有 ${count} 轮对话复述过它，一并忘记？`,
  },
});

const t = words({
  en: { title: "Add a note", add: "Add", project: "Project: a full path, or a name", note: "What agents should know" },
  zh: { title: "添加笔记", add: "添加", project: "项目：完整路径或名称", note: "希望智能体记住的内容" },
});

export function openAddNote(project: string): void {
  const add = async ({ project = "", content = "" }: Record<string, string>): Promise<void> => {
    const memory = new ProjectMemory(client.value, project);
    await memory.add(content);
    // A folder stands for its git root, which only the house knows.
    go(link(["memory"], { project: (await memory.list({ limit: 1 })).project, notes: "1" }));
  };
  showDialog(
    <Dialog title={t.title} action={t.add} onSubmit={add}>
      <label class="field">
        {t.note}
        <textarea name="content" rows={5} required />
      </label>
      <label class="field">
        {t.project}
        <input name="project" defaultValue={project} autocapitalize="off" spellcheck={false} required />
      </label>
    </Dialog>,
  );
}

export const openForget = (project: string, memory: Memory): void =>
  confirmForget(project, [memory], forgetWords.title);

function confirmForget(project: string, memories: Memory[], title: string): void {
  const ids = memories.map(({ id }) => id);
  const forget = async (): Promise<void> => {
    const { repeats, notice } = await new ProjectMemory(client.value, project).forget(ids);
    if (notice) notify(notice);
    if (repeats.length === 0) return;
    const offer = (): void => confirmForget(project, repeats, forgetWords.repeats(repeats.length));
    document.querySelector("dialog")?.addEventListener("close", offer);
  };
  showDialog(
    <Dialog key={ids.join()} title={title} action={forgetWords.forget} dangerous onSubmit={forget}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="excerpts" tabIndex={0}>
        {memories.map((memory) => (
          <Excerpt key={memory.id} memory={memory} />
        ))}
      </div>
      <p class="muted">{forgetWords.hint}</p>
    </Dialog>,
  );
}
