// The package as users get it: from a tarball and from a git URL, installed outside the checkout.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { create } from "tar";
import { beforeAll, describe, expect, test } from "vitest";
import { started } from "../cli/run.ts";
import { basePath, scratch } from "../support/house.ts";

const checkout = fileURLToPath(new URL("../..", import.meta.url));
const installMs = 900_000;
const source = scratch();
const prebuilds = scratch();
const files = (await execa("git", ["ls-files", "-z", "-co", "--exclude-standard"], { cwd: checkout })).stdout
  .split("\0")
  .filter((file) => file && existsSync(join(checkout, file)));

const npm = (cwd, ...args) =>
  execa("npm", [...args, "--prefer-offline"], { cwd, env: { npm_config_better_sqlite3_local_prebuilds: prebuilds } });

beforeAll(async () => {
  // A copy, since packing rebuilds the dist/ that the other tests are running.
  for (const file of files) cpSync(join(checkout, file), join(source, file), { verbatimSymlinks: true });
  const git = (...args) =>
    execa("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...args], { cwd: source });
  for (const command of ["init", "add --all", "commit --no-gpg-sign --message copy"]) await git(...command.split(" "));

  // better-sqlite3 downloads its binary from GitHub, or compiles for minutes. This offers it the checkout's instead.
  const manifest = createRequire(import.meta.url).resolve("better-sqlite3/package.json");
  const { version } = JSON.parse(readFileSync(manifest, "utf8"));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const archive = { gzip: true, cwd: dirname(manifest), file: join(prebuilds, `${name}.tar.gz`) };
  await create(archive, ["build/Release/better_sqlite3.node"]);
});

test("a clone installs globally where npm has cached nothing", { timeout: installMs }, async () => {
  const prefix = scratch();
  await npm(source, "install", "--global", ".", "--prefix", prefix, "--cache", scratch());
  expect((await execa(join(prefix, "bin/sumeru"), ["--help"])).stdout).toContain("search");
});

const ways = {
  "a tarball": async () => join(source, (await npm(source, "pack", "--silent")).stdout),
  "a git URL": async () => `git+file://${source}`,
};

describe.each(Object.keys(ways))("installed from %s", (way) => {
  const project = scratch();
  const installed = join(project, "node_modules/sumeru");
  const env = { HOME: project, PATH: `${join(project, "node_modules/.bin")}:${basePath}` };
  const run = (program, args, more) =>
    execa(program, args, { cwd: project, env: { ...env, ...more }, extendEnv: false });

  const start = () => started(run("sumeru", ["start", "-p", "0"]));

  beforeAll(async () => {
    writeFileSync(join(project, "package.json"), '{"type":"module"}');
    await npm(project, "install", await ways[way]());
  }, installMs);

  test("a newcomer with no config file gets to a searched and exported conversation", async () => {
    const house = await start();
    expect((await run("sumeru", ["send", "demo", "Hello, 须弥"], house)).stdout).toContain("Hello, 须弥");
    expect((await run("sumeru", ["search", "须弥"], house)).stdout).toContain("<<须弥>>");
    const { stdout: bundle } = await run("sumeru", ["export", "last"], house);
    expect((await run("tar", ["-xzOf", bundle, "transcript.md"])).stdout).toContain("Hello, 须弥");
  });

  test("it holds the schema and every file of the scenes, the plugin and the docs", () => {
    const wanted = [
      "dist/sumeru.schema.json",
      "dist/NOTICES.txt",
      ...files.filter((file) => /^(scenes|plugin|docs)\//.test(file)),
    ];
    expect(wanted.filter((file) => !existsSync(join(installed, file)))).toEqual([]);
  });

  test("the examples in docs/client.md run, and the libraries have their types", async () => {
    const page = readFileSync(join(checkout, "docs/client.md"), "utf8");
    const example = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(page)[1];
    writeFileSync(join(project, "example.ts"), example("ts"));
    writeFileSync(join(project, "example.py"), example("python"));
    writeFileSync(
      join(project, "types.ts"),
      `import { SumeruClient } from "sumeru/client";
      import builtin from "sumeru/builtin";
      // @ts-expect-error
      (await new SumeruClient().session("")).status satisfies number;
      // @ts-expect-error
      builtin.capabilities satisfies number;`,
    );
    const types = ["--types", "node", "--typeRoots", join(checkout, "node_modules/@types")];
    const options = ["--strict", "--module", "nodenext", "--target", "es2022", ...types];
    await run(join(checkout, "node_modules/.bin/tsc"), [...options, "example.ts", "types.ts"]);
    await run("node", ["--input-type=module", "-e", 'await import("sumeru/builtin")']);

    const house = await start();
    expect((await run("node", ["example.js"], house)).stdout).toContain("You said: Hello");
    expect((await run("python3", ["example.py"], house)).stdout).toContain("You said: Hello");
  });
});
