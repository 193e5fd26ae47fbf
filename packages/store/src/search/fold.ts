/** Accents, Hebrew and Arabic vowel points, and variation selectors. Other marks, as in Thai or kana, make a letter. */
const ornaments = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\p{Variation_Selector}/gu;

/** Letters that Unicode does not decompose, as people type them without the key. */
const plainLetters: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const specialLetters = new RegExp(`[${Object.keys(plainLetters).join("")}]`, "g");

const needsNoDecomposing = /^[\t-~\u4e00-\u9fff]*$/;

/** Text without the differences that a search ignores: case, accents, and full-width or other compatibility forms. */
export function fold(text: string): string {
  if (needsNoDecomposing.test(text)) return text.toLowerCase();
  const plain = text.normalize("NFKD").toLowerCase().replace(ornaments, "").normalize("NFC");
  return plain.replace(specialLetters, (letter) => plainLetters[letter] ?? letter);
}
