import { remembered } from "./remembered.ts";

type Language = "en" | "zh";

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag));
export const language = remembered<Language>("language", preferred?.startsWith("zh") ? "zh" : "en");

export const locale = (): string => (language.value === "zh" ? "zh-CN" : "en");
language.subscribe(() => {
  document.documentElement.lang = locale();
});

/** A file's own words in each language. A component that reads one is drawn again when the language changes. */
export function words<Words extends object>(all: { en: Words } & Record<Language, NoInfer<Words>>): Words {
  return new Proxy(all.en, { get: (_, key) => all[language.value][key as keyof Words] });
}

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
