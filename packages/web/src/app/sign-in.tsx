import { SumeruClient } from "@sumeru/client";
import type { JSX } from "preact";
import { Form } from "../parts/form.tsx";
import { client, hasCode, token } from "./house.ts";
import { words } from "./language.ts";
import { Preferences } from "./preferences.tsx";
import { useTitle } from "./view.ts";

const t = words({
  en: {
    title: "This house needs its token",
    hint: "It is auth.token in sumeru.yaml. This browser will remember it.",
    token: "Token",
    enter: "Enter",
    wrong: "That token is wrong.",
  },
  zh: {
    title: "请输入访问令牌",
    hint: "即 sumeru.yaml 中的 auth.token，只需输入一次。",
    token: "令牌",
    enter: "进入",
    wrong: "令牌不正确。",
  },
});

async function signIn({ given = "" }: Record<string, string>): Promise<void> {
  try {
    await new SumeruClient({ url: client.value.url, token: given }).instance();
  } catch (error) {
    throw hasCode(error, "unauthorized") ? new Error(t.wrong) : error;
  }
  token.value = given;
}

export function SignIn(): JSX.Element {
  useTitle(t.token);
  return (
    <main class="sign-in">
      <div class="card">
        <img src="icon.svg" alt="Sumeru" width={40} height={40} />
        <h1>{t.title}</h1>
        <p class="muted">{t.hint}</p>
        <Form action={t.enter} onSubmit={signIn}>
          <label class="field">
            {t.token}
            <input name="given" type="password" autocomplete="current-password" required ref={focusOnArrival} />
          </label>
        </Form>
      </div>
      <div class="row">
        <Preferences />
      </div>
    </main>
  );
}

const focusOnArrival = (input: HTMLElement | null): void => input?.focus();
