import { expect } from "vitest";
import { button, chooseAction, say, test, textsOf, turn, visit } from "../console/page.ts";
import { fleetOf, idOf } from "./fleet.ts";

const { a, b, c } = await fleetOf({ a: {}, b: {}, c: {} });

test.skipIf(!a)("the console lists nodes, talks to one, and moves a session", async () => {
  const session = await b.open();
  await b.send(session, "/say on b");
  const page = await visit(`${a.url}/ui/`);
  const picker = page.getByRole("combobox", { name: "Node" }).first();
  await textsOf(picker.locator("option")).toEqual(["a (this house)", "b", "c"]);
  await page.getByRole("link", { name: "Nodes" }).click();
  await button(page, "c").waitFor();

  await picker.selectOption("b");
  await page.getByRole("navigation", { name: "Recent sessions" }).getByRole("link").click();
  await say(page, "/say from a");
  await textsOf(turn(page, 3)).toEqual([expect.stringContaining("from a")]);

  await chooseAction(page, "Move to another node");
  await page.getByRole("dialog").getByRole("combobox").selectOption("c");
  await button(page, "Move").click();
  await page.waitForURL(`${a.url}/ui/?node=c#/sessions/${idOf(session)}`);
  await turn(page, 3).waitFor();
  expect((await c.get(session)).turns).toBe(4);
});
