// LoCoMo (Maharana et al., 2024, who also labelled it; CC BY-NC 4.0), as conversations to capture and questions to ask.
import { readFileSync } from "node:fs";

/** The file gives times as "1:56 pm on 8 May, 2023". */
function timeOf(text) {
  const [, time, day] = /^(.+) on (.+)$/.exec(text);
  return new Date(`${day} ${time} UTC`).toISOString();
}

/** For each conversation: its sessions, and its questions of categories 1 to 4 with their evidence turns. */
export function readLocomo(file) {
  return JSON.parse(readFileSync(file, "utf8")).map(({ sample_id: project, conversation, qa }) => {
    const sessions = Object.keys(conversation)
      .filter((key) => /^session_\d+$/.test(key))
      .map((key) => ({
        conversation: key,
        labels: conversation[key].map(({ dia_id }) => dia_id),
        messages: conversation[key].map(({ speaker, text, blip_caption: caption }) => ({
          role: speaker === conversation.speaker_a ? "user" : "assistant",
          content: `${speaker}: ${text}${caption ? ` [${caption}]` : ""}`,
          timestamp: timeOf(conversation[`${key}_date_time`]),
        })),
      }));
    const questions = qa
      .map(({ question, category, evidence }) => ({
        question,
        category,
        evidence: evidence.join(" ").match(/D\d+:\d+/g),
      }))
      .filter(({ category, evidence }) => category <= 4 && evidence);
    return { project, sessions, questions };
  });
}

export const shareFound = (evidence, labels) =>
  evidence.filter((label) => labels.includes(label)).length / evidence.length;
