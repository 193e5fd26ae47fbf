import type { Session } from "@sumeru/client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { words } from "../app/language.ts";
import { useOverview } from "../app/overview.ts";

const t = words({
  en: { gateway: "Gateway", folder: "Folder", model: "Model", usual: "The gateway's default", off: "unavailable" },
  zh: { gateway: "网关", folder: "工作目录", model: "模型", usual: "使用网关的默认值", off: "不可用" },
});

/** Where a session is to run: the fields that a new session and a fork share. */
export function PlaceFields({ gateway, folder }: { gateway?: string; folder?: string }): JSX.Element {
  const { gateways = [], sessions = [] } = useOverview();
  const [picked, setPicked] = useState(gateway);
  const ready = gateways.filter(({ status }) => status === "ready");
  const chosen = ready.find(({ name }) => name === picked) ?? ready[0];
  const folders = new Set(sessions.flatMap(({ config }) => config.cwd ?? []));
  return (
    <>
      <label class="field">
        {t.gateway}
        <select name="gateway" required value={chosen?.name} onChange={(event) => setPicked(event.currentTarget.value)}>
          {gateways.map(({ name, status }) => (
            <option key={name} value={name} disabled={status !== "ready"}>
              {status === "ready" ? name : `${name} (${t.off})`}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        {t.folder}
        <input name="cwd" list="folders" placeholder={folder ?? t.usual} autocapitalize="off" spellcheck={false} />
      </label>
      <datalist id="folders">
        {[...folders].map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
      <label class="field">
        {t.model}
        <input name="model" placeholder={t.usual} autocapitalize="off" spellcheck={false} />
      </label>
    </>
  );
}

export function placeOf({ gateway = "", cwd, model }: Record<string, string>): Pick<Session, "gateway" | "config"> {
  return { gateway, config: { cwd: cwd || undefined, model: model || undefined } };
}
