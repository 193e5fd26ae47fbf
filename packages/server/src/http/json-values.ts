import { maxJsonValues, SumeruError } from "@sumeru/core";

/** Throws if parsing this text would make more values than a request may have. */
export function checkJsonValues(json: string): void {
  if (json.length <= maxJsonValues) return;
  const sign = /[[{,"\\]/g;
  let values = 0;
  let isInText = false;
  while (sign.test(json)) {
    const found = json[sign.lastIndex - 1];
    if (found === "\\") sign.lastIndex++;
    else if (found === '"') isInText = !isInText;
    else if (!isInText && ++values > maxJsonValues) {
      throw new SumeruError("too_large", "A request may hold 500,000 JSON values. Send its content in pieces.");
    }
  }
}
