// Claude Code with nothing in front of it, and with the flags that Sumeru gives it.
import { claudeEnv, claudeProgram } from "@sumeru/test/claude-code";
import { defaultAnswer } from "@sumeru/test/fake-model";
import { basePath, scratch } from "@sumeru/test/house";
import { execa } from "execa";

export function check(answer) {
  if (!answer?.includes(defaultAnswer)) throw new Error(`The answer was ${answer}`);
}

/** Gives a function that starts a process, with any further flags. */
export async function driveDirectly(model) {
  const program = await claudeProgram();
  const env = { HOME: scratch(), PATH: basePath, ...claudeEnv(model) };
  const options = { cwd: scratch(), env, extendEnv: false, reject: false, buffer: false };
  const flags = [
    ...["--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json"],
    ...["--include-partial-messages", "--permission-prompt-tool=stdio", "--disallowedTools=AskUserQuestion"],
  ];
  return (...more) => {
    const child = execa(program, [...flags, ...more], options);
    let output = "";
    let answered = (_result) => {};
    child.stdout.setEncoding("utf8").on("data", (piece) => {
      const lines = (output + piece).split("\n");
      output = lines.pop();
      for (const frame of lines.map((line) => JSON.parse(line))) if (frame.type === "result") answered(frame.result);
    });
    void child.then(() => answered(null));
    return {
      async send(content) {
        child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
        check(await new Promise((resolve) => (answered = resolve)));
      },
      async end() {
        child.stdin.end();
        await child;
      },
    };
  };
}
