import { expect, test } from "vitest";
import { home } from "../src/home.ts";

test("a trial's copy of a login cannot spend the user's refresh token", () => {
  const [{ keep }] = home({ home: { login: ["auth.json"] } }, { env: {} }).login.files;
  const login = (spent) => ({
    tokens: { access_token: "access", refresh_token: spent },
    anthropic: { type: "oauth", refresh: spent, expires: 1 },
    google: { refresh_token: "1//never-spent" },
    last_refresh: "2026-01-01",
  });
  expect(JSON.parse(keep(JSON.stringify(login('rt_"once"'), null, 2)))).toEqual(login("none"));
});
