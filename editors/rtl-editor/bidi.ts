/** Decides which way a line runs, and which of its parts keep an order of their own. */

import type { Span } from "./positions";

export type Way = "rtl" | "ltr";
export type Isolate = Span & { way: Way };

/**
 * A line's shape has a character for each of the line's own: R or L for a letter of either direction, P for another
 * mark of a right-to-left script, 0 for a digit, C for code, M for a letter of markup, and m for other markup.
 * Spaces, brackets and other punctuation of the prose stand as they are.
 */
export function shapeOf(text: string): string {
  return text
    .replace(/\d/g, "0")
    .replace(OTHER_LETTER, (letters) => "L".repeat(letters.length))
    .replace(RIGHT_TO_LEFT_LETTER, (letters) => "R".repeat(letters.length))
    .replace(/[\u0590-\u08ff]/g, "P");
}

/** Indentation stays outside the code, and so at the start of the line. */
export function codeShapeOf(text: string): string {
  return text.replace(/\S.*/s, (code) => "C".repeat(code.length));
}

export function markupShapeOf(text: string): string {
  return text.replace(/[^\s|[\](){}]/g, (character) => (/[a-z]/i.test(character) ? "M" : "m"));
}

const SCRIPTS = "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc";
const OTHER_LETTER = new RegExp(`(?:(?![${SCRIPTS}])\\p{L})+`, "gu");
const RIGHT_TO_LEFT_LETTER = new RegExp(`(?:(?=[${SCRIPTS}\\u200c])[\\p{L}\\p{M}\\u200c])+`, "gu");
const ADDRESS = /\bhttps?:\/\/[^\s<>()«»،؛]*[^\s<>()«»،؛.:!؟]/g;
const LINK = /!?\[([^[\]]*)\](\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\])/g;
/** Latin words with what lies between them, and the signs that belong to a name, as in .NET, C++ and --help. */
const LATIN_RUN = /(?:(?<![^\s(«m])[.@#/~$-]{1,2})?(?<!0)0*[LC](?:[^RP]*[LC0])?(?:[+#%/]|\(\))*/g;
const [OPENERS, CLOSERS] = ["([{«“", ")]}»”"];

/** The way of most of the words, if there are any. Code and markup have no say. */
export function wayOf(text: string, shape: string): Way | undefined {
  const prose = withAddresses(text, shape);
  const [right, left] = [/R+/g, /L(?:[-.'_/0]*L)*/g].map((word) => prose.match(word)?.length ?? 0);
  if (right || left) return right >= left ? "rtl" : "ltr";
  return /[CM]/.test(prose) ? "ltr" : undefined;
}

export function isTableRow(text: string): boolean {
  return /^\s*\|/.test(text);
}

/** `cuts` are the places of the bars between a table's cells. */
export function isolates(text: string, shape: string, way: Way, cuts: number[]): Isolate[] {
  const found: Isolate[] = [];
  shape = withAddresses(text, shape);

  function within(from: number, to: number, outer: Way): void {
    let own = shape.slice(from, to);
    const matches = (pattern: RegExp) => [...own.matchAll(pattern)];
    for (const { index, 0: link, 1: label } of text.slice(from, to).matchAll(LINK)) {
      if (own[index] === "C") continue;
      const [start, end] = [from + index, from + index + link.length];
      const labelStart = start + link.indexOf("[") + 1;
      const labelEnd = labelStart + label.length;
      const inner = wayOf(label, shape.slice(labelStart, labelEnd)) ?? outer;
      found.push({ from: start, to: end, way: inner }, { from: labelEnd + 1, to: end, way: "ltr" });
      within(labelStart, labelEnd, inner);
      own = own.slice(0, index) + (inner === "rtl" ? "R" : "L").repeat(link.length) + own.slice(index + link.length);
    }
    const spans = matches(/C+/g).map(spanOfMatch);
    if (outer === "rtl") {
      const runs = matches(LATIN_RUN).flatMap((run) => whole(own, spanOfMatch(run)));
      const isFree = (span: Span) => runs.every((run) => run.to <= span.from || run.from >= span.to);
      // Brackets that hold prose must mirror with it, so they stay outside a tag or a command.
      spans.push(
        ...runs,
        ...matches(/(?<!m)m*M(?:[Mm ]*[Mm])?/g)
          .map(spanOfMatch)
          .filter(isFree),
      );
    }
    found.push(...spans.map((span) => ({ from: from + span.from, to: from + span.to, way: "ltr" as const })));
  }

  if (!cuts.length) within(0, text.length, way);
  for (const [order, cut] of cuts.length ? [-1, ...cuts].entries() : []) {
    const cell = text.slice(cut + 1, cuts[order]);
    const from = cut + 1 + cell.length - cell.trimStart().length;
    const to = from + cell.trim().length;
    if (from === to) continue;
    const inner = wayOf(text.slice(from, to), shape.slice(from, to)) ?? way;
    found.push({ from, to, way: inner });
    within(from, to, inner);
  }
  return found;
}

function withAddresses(text: string, shape: string): string {
  for (const { index, 0: address } of text.matchAll(ADDRESS)) {
    if (shape[index] === "L")
      shape = shape.slice(0, index) + "C".repeat(address.length) + shape.slice(index + address.length);
  }
  return shape;
}

function spanOfMatch({ index, 0: text }: RegExpExecArray): Span {
  return { from: index, to: index + text.length };
}

/** Widens a run to the other half of its brackets and markup. Where that half is out of reach, the run is cut. */
function whole(shape: string, { from, to }: Span): Span[] {
  const [open, stray]: number[][] = [[], []];
  const [start, end] = [from, to];
  for (let at = start; at < end; at++) {
    const closer = CLOSERS.indexOf(shape[at]);
    if (OPENERS.includes(shape[at])) open.push(at);
    else if (closer < 0 || open.pop() !== undefined) continue;
    else if (!stray.length && shape[from - 1] === OPENERS[closer]) from--;
    else stray.push(at);
  }
  while (open.length && shape[to] === CLOSERS[OPENERS.indexOf(shape[open.at(-1)!])]) {
    open.pop();
    to++;
  }
  for (const half of [/[Mm]/, /"/]) {
    if (!half.test(shape.slice(start, end))) continue;
    while (half.test(shape[from - 1] ?? "")) from--;
    while (half.test(shape[to] ?? "")) to++;
  }
  const cuts = [...stray, ...open].sort((one, other) => one - other);
  if (!cuts.length) return [{ from, to }];
  return [from - 1, ...cuts].flatMap((cut, order) => {
    const piece = /\S(?:.*\S)?/.exec(shape.slice(cut + 1, cuts[order] ?? to));
    return piece ? { from: cut + 1 + piece.index, to: cut + 1 + piece.index + piece[0].length } : [];
  });
}
