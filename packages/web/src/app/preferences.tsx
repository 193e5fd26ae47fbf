import type { JSX } from "preact";
import { IconButton } from "../parts/icon.tsx";
import { language, words } from "./language.ts";
import { remembered } from "./remembered.ts";

const t = words({
  en: { system: "Theme: as the system", light: "Theme: light", dark: "Theme: dark" },
  zh: { system: "主题：跟随系统", light: "主题：浅色", dark: "主题：深色" },
});

const nextTheme = { system: "dark", dark: "light", light: "system" } as const;
const themeIcons = { system: "contrast", dark: "moon", light: "sun" } as const;

const theme = remembered<keyof typeof nextTheme>("theme", "system");
theme.subscribe((chosen) => {
  document.documentElement.dataset.theme = chosen;
});

export function Preferences(): JSX.Element {
  const [other, name] = language.value === "en" ? (["zh", "中文"] as const) : (["en", "English"] as const);
  return (
    <>
      <IconButton
        icon={themeIcons[theme.value]}
        label={t[theme.value]}
        onClick={() => (theme.value = nextTheme[theme.value])}
      />
      <button type="button" class="button quiet language" lang={other} onClick={() => (language.value = other)}>
        {name}
      </button>
    </>
  );
}
