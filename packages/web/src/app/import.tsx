import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../parts/icon.tsx";
import { go, link } from "./address.ts";
import { explain } from "./format.ts";
import { changes, client } from "./house.ts";
import { words } from "./language.ts";
import { notify } from "./notices.tsx";

export const importWords = words({
  en: { import: "Import a bundle", drop: "Drop a bundle to import it", busy: (name: string) => `Importing ${name}…` },
  zh: { import: "导入会话包", drop: "松开即可导入会话包", busy: (name) => `正在导入 ${name}…` },
});

async function importBundles(files: File[]): Promise<void> {
  for (const file of files) {
    const dismiss = notify(importWords.busy(file.name));
    try {
      const { id } = await client.value.import(file);
      changes.value++;
      go(link(["sessions", id, "replay"]));
    } catch (error) {
      notify(`${file.name}: ${explain(error)}`, true);
    }
    dismiss();
  }
}

export function chooseBundles(): void {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept: ".gz,.tgz" });
  picker.onchange = () => importBundles([...(picker.files ?? [])]);
  picker.click();
}

/** The whole page takes a dropped bundle. */
export function DropZone(): JSX.Element | null {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const left = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") void importBundles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, left);
    return () => left.abort();
  }, []);
  if (!over) return null;
  return (
    <div class="drop-zone">
      <Icon name="upload" />
      {importWords.drop}
    </div>
  );
}
