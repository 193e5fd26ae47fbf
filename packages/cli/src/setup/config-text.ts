import { hostname } from "node:os";
import { pathToFileURL } from "node:url";
import { Document, visit } from "yaml";
import { shipped } from "../config-file.ts";
import type { Offer } from "./offers.ts";

/** A commented sumeru.yaml. Each setting in a comment works as it stands once its `# ` is gone. */
export function configText(offers: Offer[]): string {
  return `# yaml-language-server: $schema=${pathToFileURL(shipped("dist/sumeru.schema.json"))}
## Check this file with \`sumeru doctor\`. \${NAME} in a value reads the environment.

${yaml({ name: `sumeru@${hostname()}` })}

## No session's folder may lie outside this one.
# workspaceRoot: ~/work

## With a token, every request needs it. A house needs one to serve other machines, or behind a proxy.
# auth:
#   token: \${SUMERU_TOKEN}

## Each gateway is one agent. Its config may also hold, for example:
##   model: NAME             the agent's own default otherwise
##   permissions: allow      or deny. By default, the caller is asked
##   sendTimeoutMs: 1800000  2 hours by default
##   env: { NAME: value }    added to the agent's environment
gateways:
${offers
  .map(entry)
  .join("\n\n")
  .replace(/^(?=.)/gm, "  ")}
`;
}

function entry({ name, about, gateway, found, needs }: Offer): string {
  const text = yaml({ [name]: gateway });
  return found ? `## ${about}\n${text}` : `## ${about}. First: ${needs}\n${text.replace(/^/gm, "# ")}`;
}

function yaml(value: unknown): string {
  const document = new Document(value);
  visit(document, {
    Seq(_, list) {
      list.flow = true;
    },
  });
  return document.toString({ flowCollectionPadding: false }).trimEnd();
}
