import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "../parts/icon.tsx";
import { explain } from "./format.ts";
import { changes } from "./house.ts";
import { words } from "./language.ts";

const t = words({ en: { dismiss: "Dismiss" }, zh: { dismiss: "关闭提示" } });

interface Notice {
  text: string;
  failed: boolean;
}

const notices = signal<Notice[]>([]);

/** Shows a notice until it is dismissed, by the user or by the returned function. */
export function notify(text: string, failed = false): () => void {
  const notice = { text, failed };
  notices.value = [...notices.value.filter((other) => other.text !== text).slice(-3), notice];
  return () => dismiss(notice);
}

function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** Does what the user asked for, and shows why if it fails. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
    changes.value++;
  } catch (error) {
    notify(explain(error), true);
  }
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice" data-failed={notice.failed}>
          <p>{notice.text}</p>
          <IconButton icon="close" label={t.dismiss} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
