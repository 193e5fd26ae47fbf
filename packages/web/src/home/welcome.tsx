import type { JSX } from "preact";
import { client, token } from "../app/house.ts";
import { chooseBundles, importWords } from "../app/import.tsx";
import { words } from "../app/language.ts";
import { openNewSession } from "../app/new-session.tsx";
import { useOverview } from "../app/overview.ts";
import { Code } from "../text/code.tsx";

const t = words({
  en: {
    title: "The house is empty",
    about: "Everything that an agent does here is recorded, to be watched, searched and replayed.",
    start: "Start the first session",
    noGateway: "No gateway is ready. Mend one as its reason says, or add one to sumeru.yaml.",
    api: "A program opens a session like this:",
  },
  zh: {
    title: "这里还没有会话",
    about: "智能体的每一步都会被记录，可随时查看、搜索和回放。",
    start: "开始第一个会话",
    noGateway: "没有就绪的网关。请按网关列表中的原因修复，或在 sumeru.yaml 中添加一个。",
    api: "程序可以这样创建会话：",
  },
});

/** What to do first. */
export function Welcome(): JSX.Element {
  const { gateways } = useOverview();
  const ready = gateways?.find(({ status }) => status === "ready");
  const header = token.value && ' -H "Authorization: Bearer $SUMERU_TOKEN"';
  return (
    <section class="card welcome">
      <h2>{t.title}</h2>
      <p class="muted">{t.about}</p>
      {gateways && !ready && <p class="fault">{t.noGateway}</p>}
      <div class="row">
        {ready && (
          <button type="button" class="button primary" onClick={() => openNewSession()}>
            {t.start}
          </button>
        )}
        <button type="button" class="button" onClick={chooseBundles}>
          {importWords.import}
        </button>
      </div>
      {ready && (
        <>
          <p class="muted">{t.api}</p>
          <Code
            text={`curl -X POST${header} ${client.value.url}/gateways/${encodeURIComponent(ready.name)}/sessions`}
          />
        </>
      )}
    </section>
  );
}
