import { html } from "hono/html";
import type { HtmlEscapedString } from "hono/utils/html";

export type Markup = HtmlEscapedString;

/** A template whose values are escaped, unless they are markup themselves. It serves for XML too. */
export const markup = html as (strings: TemplateStringsArray, ...values: unknown[]) => Markup;
