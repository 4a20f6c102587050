/** Draws lines of the document with what the server says of them. */

import type { Diagnostic, Range } from "vscode-languageclient";
import { HALF_SPACE, type Passage, PERSIAN } from "../src/protocol";
import { element } from "./elements";

const LEVELS = ["", "error", "warning", "info", "hint"];
/** Brackets that hold prose must mirror with it, so they stay outside a left-to-right run of markup. */
const MARKUP_EDGES = /^([\]})*_\s]*)(.*[^[{(*_\s])?(.*)$/s;

/** What is true of one character. Neighbours that agree are drawn as one piece. */
interface Look {
  role?: "markup" | "code";
  phrase?: string;
  chain?: Passage["findings"][number];
  finding?: Passage["findings"][number];
}

/** Names a finding by its place, since its index passes to the next one when it is mended or ignored. */
export function keyOf({ range: { start }, code }: Diagnostic): string {
  return `${start.line}:${start.character}:${code}`;
}

export function paragraphs(passage: Passage & { lines: string[] }, first: number): HTMLElement[] {
  const characters = passage.lines.map((line) => line.split(""));
  const looks = characters.map((line) => line.map((): Look => ({})));

  function within({ start, end }: Range, visit: (row: number, column: number) => void): void {
    for (let line = Math.max(start.line, first); line <= Math.min(end.line, first + looks.length - 1); line++) {
      const stop = Math.min(looks[line - first].length, line === end.line ? end.character : Infinity);
      for (let column = line === start.line ? start.character : 0; column < stop; column++) visit(line - first, column);
    }
  }
  const paint = (range: Range, look: Look) => within(range, (row, column) => Object.assign(looks[row][column], look));

  passage.markup.forEach((range) => paint(range, { role: "markup" }));
  passage.code.forEach((range) => paint(range, { role: "code" }));
  for (const { range, text } of passage.escapes ?? []) {
    within(range, (row, column) => (characters[row][column] = column === range.start.character ? text : ""));
    paint(range, { role: undefined });
  }
  passage.phrases.forEach((range, order) => paint(range, { phrase: order % 2 ? "phrase alternate" : "phrase" }));
  // Where findings overlap, the more severe is painted last.
  for (const finding of passage.findings.toSorted((one, other) => other.severity! - one.severity!)) {
    paint(finding.range, finding.code === "ezafe-chain" ? { chain: finding } : { finding });
  }

  const drawn: HTMLElement[] = [];
  const wraps = new Set(passage.wraps);
  looks.forEach((own, row) => {
    if (!row || !wraps.has(first + row - 1)) drawn.push(Object.assign(element("p"), { dir: "ltr" }));
    const paragraph = drawn.at(-1)!;
    const line = element("span", "line");
    line.dataset.line = `${first + row}`;
    for (const [start, end] of runs(own, (look) =>
      [look.role, look.phrase, look.chain?.index, look.finding?.index].join(),
    )) {
      const text = characters[row].slice(start, end).join("");
      line.append(piece(text, own[start]));
      if (!own[start].role && PERSIAN.test(text)) paragraph.dir = "rtl";
    }
    if (own.length && own.every((look) => look.role === "code")) paragraph.className = "block";
    paragraph.append(line, wraps.has(first + row) ? " " : "");
  });
  return drawn;
}

function* runs<Item>(items: Item[], kindOf: (item: Item) => string): Generator<[number, number]> {
  const kinds = items.map(kindOf);
  for (let start = 0, end = 1; end <= kinds.length; end++) {
    if (kinds[end] === kinds[start]) continue;
    yield [start, end];
    start = end;
  }
}

function piece(text: string, { role, phrase, chain, finding }: Look): HTMLElement {
  const classes = [role, phrase, chain && "chain", finding && `finding ${LEVELS[finding.severity!]}`];
  const drawn = element("span", classes.filter(Boolean).join(" "));
  const clicked = finding ?? chain;
  if (clicked) Object.assign(drawn.dataset, { index: clicked.index, key: keyOf(clicked) });
  if (role === "markup") {
    const [, before, inner = "", after] = MARKUP_EDGES.exec(text)!;
    drawn.append(before, /[a-z]/i.test(inner) ? element("bdi", "", inner) : inner, after);
  } else {
    text
      .split(HALF_SPACE)
      .forEach((part, order) => drawn.append(order ? element("span", "half-space", HALF_SPACE) : "", part));
  }
  return drawn;
}
