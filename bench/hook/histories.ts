// Large histories in the agents' own formats. Each real agent answers one prompt, and what it wrote is the template.
import { randomUUID } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFakeModel } from "@sumeru/test/fake-model";
import { hermesProgram } from "@sumeru/test/hermes";
import Database from "better-sqlite3";
import { hermesIn } from "../../test/ingest/hermes.ts";
import { claudeIn } from "../../test/plugin/claude.ts";

async function onModel(converse) {
  const steps = [{ say: "ZZPROSE", run: "echo ZZ''CODE" }, "ZZPROSE"];
  const model = await startFakeModel({ respond: ({ tools }) => (tools.length ? steps.shift() : undefined) });
  await converse(model).finally(model.close);
}

const escaped = (text) => JSON.stringify(text).slice(1, -1);
const filled = (template, text, isChinese) =>
  template.replaceAll("ZZPROSE", () => text.prose(3, isChinese)).replaceAll("ZZCODE", escaped(text.code(30)));

export async function claudeHistory(home, text) {
  await onModel((model) => claudeIn(home, model)(home, "-p", "ZZPROSE", "--allowedTools", "Bash"));
  const folder = join(home, ".claude", "projects", readdirSync(join(home, ".claude", "projects"))[0]);
  const original = readdirSync(folder).find((name) => name.endsWith(".jsonl"));
  const lines = readFileSync(join(folder, original), "utf8").trim().split("\n");
  rmSync(join(folder, original));
  const isSaid = (line) => ["user", "assistant"].includes(JSON.parse(line).type);
  const exchange = lines.filter(isSaid).join("\n");
  let seconds = Date.parse("2026-01-01") / 1000;

  function extend(file, cwd, prompts) {
    for (let at = 0; at < prompts; at++) {
      const mark = randomUUID();
      const copy = filled(exchange, text, at % 3 === 0)
        .replaceAll(original.slice(0, 36), file.slice(-42, -6))
        .replaceAll(home, cwd)
        .replaceAll(/"uuid":"|"msg_|"call_/g, `$&${mark}`)
        .replaceAll(/(?<="timestamp":")[^"]+/g, () => new Date(1000 * seconds++).toISOString());
      appendFileSync(file, `${copy}\n`);
    }
    return file;
  }
  function session(cwd, prompts) {
    const file = join(folder, `${randomUUID()}.jsonl`);
    writeFileSync(file, `${lines.filter((line) => !isSaid(line)).join("\n")}\n`);
    return extend(file, cwd, prompts);
  }
  return { session, extend };
}

/** False if Hermes cannot be installed. */
export async function hermesHistory(home, text, { cwd, sessions, prompts }) {
  const program = await hermesProgram();
  if (!program) return false;
  await onModel((model) => hermesIn(program, home, model)(cwd, "ZZPROSE"));
  const database = new Database(join(home, ".hermes", "state.db"));
  const [[session], messages] = ["sessions", "messages"].map((name) => database.prepare(`SELECT * FROM ${name}`).all());
  const inserter = (table, row) =>
    database.prepare(`INSERT INTO ${table} VALUES (${Object.keys(row).map((name) => `@${name}`)})`);
  const [addSession, addMessage] = [inserter("sessions", session), inserter("messages", messages[0])];
  let timestamp = Date.parse("2026-01-01") / 1000;
  database.transaction(() => {
    database.exec("DELETE FROM messages");
    for (let count = 0; count < sessions; count++) {
      const id = randomUUID();
      addSession.run({ ...session, id });
      for (let at = 0; at < prompts; at++) {
        for (const message of messages) {
          const content = filled(message.content, text, at % 3 === 0);
          addMessage.run({ ...message, id: null, session_id: id, content, timestamp: timestamp++ });
        }
      }
    }
  })();
  database.close();
  return true;
}
