interface Edit {
  find: string;
  replace: string;
}

const withPlainEnds = (text: string): string => text.replaceAll("\r\n", "\n");

/** Makes all the edits, or throws. CRLF and LF match each other, and all that is not replaced stays as it was. */
export function applyEdits(file: string, edits: Edit[]): string {
  const bom = file.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = file.slice(bom.length);
  const plain = withPlainEnds(text);
  const places = edits.map((edit, at) => locate(plain, edit, at + 1)).sort((a, b) => a.start - b.start);

  // Offsets only rise, so one pass turns those in `plain` into those in `text`.
  let crlf = text.indexOf("\r\n");
  let shift = 0;
  const inText = (offset: number): number => {
    for (; crlf >= 0 && crlf < offset + shift; crlf = text.indexOf("\r\n", crlf + 2)) shift++;
    return offset + shift;
  };

  let result = bom;
  let done = { end: 0, number: 0 };
  for (const place of places) {
    if (place.start < done.end) throw refusal(`Edits ${done.number} and ${place.number} overlap. Join them.`);
    const [from, start] = [inText(done.end), inText(place.start)];
    result += text.slice(from, start) + withPlainEnds(place.replace).replaceAll("\n", lineEndAt(text, start));
    done = place;
  }
  return result + text.slice(inText(done.end));
}

function locate(plain: string, { find, replace }: Edit, number: number) {
  const wanted = withPlainEnds(find);
  const start = plain.indexOf(wanted);
  if (start < 0) throw refusal(`The text of edit ${number} is not in the file. It must match exactly, spaces too.`);
  if (plain.includes(wanted, start + 1)) {
    throw refusal(`The text of edit ${number} occurs more than once. Add lines around it to make it unique.`);
  }
  return { start, end: start + wanted.length, replace, number };
}

/** That of this line, or of the one before if this has none. */
function lineEndAt(text: string, offset: number): string {
  const next = text.indexOf("\n", offset);
  return text[(next < 0 ? text.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
}

const refusal = (cause: string): Error => new Error(`${cause} Nothing was changed.`);
