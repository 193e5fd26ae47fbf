import type { JSX } from "preact";
import { Dialog, showDialog } from "../parts/dialog.tsx";
import { PlaceFields, placeOf } from "../parts/place-fields.tsx";
import { go, link } from "./address.ts";
import { client } from "./house.ts";
import { words } from "./language.ts";
import { useOverview } from "./overview.ts";

export const newSessionWords = words({
  en: { title: "New session", start: "Start" },
  zh: { title: "新建会话", start: "开始" },
});

export function openNewSession(gateway?: string): void {
  showDialog(<NewSession gateway={gateway} />);
}

function NewSession({ gateway }: { gateway?: string }): JSX.Element {
  const latest = useOverview().sessions?.[0];
  const start = async (fields: Record<string, string>): Promise<void> => {
    const { gateway, config } = placeOf(fields);
    const { id } = await client.value.createSession(gateway, config);
    go(link(["sessions", id]));
  };
  return (
    <Dialog title={newSessionWords.title} action={newSessionWords.start} onSubmit={start}>
      <PlaceFields gateway={gateway ?? latest?.gateway} />
    </Dialog>
  );
}
