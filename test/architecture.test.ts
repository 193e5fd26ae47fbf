import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const read = (file) => readFileSync(file, "utf8");
const order = [...read("docs/architecture.md").matchAll(/^\| `([a-z-]+)` \|/gm)].map(([, name]) => name);

test("the manual's table lists the packages", () => {
  expect(order.toSorted()).toEqual(readdirSync("packages").sort());
});

test.each(readdirSync("packages"))("%s imports only packages above it in that table", (name) => {
  const source = join("packages", name, "src");
  const files = readdirSync(source, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  const imported = files.flatMap((file) =>
    [...read(join(source, file)).matchAll(/(?:from |import\(|import )"([^"]+)"/g)].flatMap(([, specifier]) => {
      const path = specifier.startsWith(".") ? join(source, dirname(file), specifier) : specifier;
      return /^(?:@sumeru|packages)\/([^/]+)/.exec(path)?.[1] ?? [];
    }),
  );
  const allowed = order.slice(0, order.indexOf(name) + 1);
  expect([...new Set(imported)].filter((other) => !allowed.includes(other))).toEqual([]);
});

test("the manual's links lead somewhere", () => {
  const pages = ["README.md", "README.zh-CN.md", ...readdirSync("docs").map((file) => join("docs", file))];
  const broken = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, link]) => join(dirname(page), link)),
    )
    .filter((target) => !existsSync(target));
  expect(broken).toEqual([]);
});
