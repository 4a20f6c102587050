/** Gives each line on the screen its direction and its isolates, at once as it is typed. */

import type { EditorState, Extension, Line, Range } from "@codemirror/state";
import { Decoration, type DecorationSet, Direction, EditorView, ViewPlugin } from "@codemirror/view";
import { codeShapeOf, isolates, isTableRow, markupShapeOf, shapeOf, type Way, wayOf } from "./bidi";
import { CODE, escapeMarks, type Meaning, syntaxMarks } from "./marks";
import type { Span } from "./positions";

/** How far up a table's head, or the last line with words, is sought. */
const MOST_LINES_BACK = 200;
/** A longer line is judged by its start. */
const MOST_CHARACTERS = 20_000;

const LINES = {
  rtl: Decoration.line({ attributes: { dir: "rtl" } }),
  ltr: Decoration.line({ attributes: { dir: "ltr" } }),
  code: Decoration.line({ attributes: { dir: "ltr" }, class: "block" }),
};
const ISOLATES = {
  rtl: Decoration.mark({ attributes: { dir: "rtl" }, bidiIsolate: Direction.RTL }),
  ltr: Decoration.mark({ attributes: { dir: "ltr" }, bidiIsolate: Direction.LTR }),
};

const plugin = ViewPlugin.define((view) => ({
  drawn: draw(view),
  update({ docChanged, viewportChanged, startState, state }) {
    if (docChanged || viewportChanged || startState.field(syntaxMarks) !== state.field(syntaxMarks))
      this.drawn = draw(view);
  },
}));
const isolatesOf = (view: EditorView) => view.plugin(plugin)?.drawn.isolates ?? Decoration.none;

export const direction: Extension = [
  plugin,
  EditorView.perLineTextDirection.of(true),
  EditorView.decorations.of((view) => view.plugin(plugin)?.drawn.lines ?? Decoration.none),
  // An isolate must not be cut in pieces by other marks, and the cursor must know of it.
  EditorView.outerDecorations.of(isolatesOf),
  EditorView.bidiIsolatedRanges.of(isolatesOf),
];

function draw({ state, viewport, visibleRanges }: EditorView): Record<"lines" | "isolates", DecorationSet> {
  const [lines, parts]: Range<Decoration>[][] = [[], []];
  const [first, last] = [state.doc.lineAt(viewport.from).number, state.doc.lineAt(viewport.to).number];
  let { way, isInTable } = above(state, first);
  for (let number = first; number <= last; number++) {
    const line = state.doc.line(number);
    const start = read(state, startOf(line));
    const isRow = isTableRow(line.text);
    // The rows of a table follow its head, or their cells would change columns.
    if (!(isRow && isInTable)) way = wayOf(start.text, start.shape) ?? way;
    isInTable = isRow;
    lines.push(LINES[/^\s*C[C\s]*$/.test(start.shape) ? "code" : way].range(line.from));

    for (const visible of visibleRanges) {
      const [from, to] = [Math.max(line.from, visible.from), Math.min(line.to, visible.to)];
      if (from >= to) continue;
      const { text, shape, bars } = from === line.from && to === startOf(line).to ? start : read(state, { from, to });
      const cuts = isRow
        ? [...shape.matchAll(/\|/g)].map(({ index }) => index).filter((at) => text[at - 1] !== "\\")
        : bars;
      for (const part of isolates(text, shape, way, cuts))
        parts.push(ISOLATES[part.way].range(from + part.from, from + part.to));
    }
  }
  return { lines: Decoration.set(lines), isolates: Decoration.set(parts, true) };
}

/** The way that holds just above a line. A line with no words takes it over. */
function above(state: EditorState, number: number): { way: Way; isInTable: boolean } {
  const isRow = (at: number) => at > 0 && isTableRow(state.doc.line(at).text);
  const top = Math.max(1, number - MOST_LINES_BACK);
  let way: Way | undefined;
  for (let at = number - 1; at >= top && !way; at--) {
    if (at > top && isRow(at) && isRow(at - 1)) continue;
    const { text, shape } = read(state, startOf(state.doc.line(at)));
    way = wayOf(text, shape);
  }
  return { way: way ?? "rtl", isInTable: isRow(number - 1) };
}

function startOf({ from, to }: Line): Span {
  return { from, to: Math.min(to, from + MOST_CHARACTERS) };
}

/** Part of a line, with its shape and the places where its markup parts two cells. */
function read(state: EditorState, { from, to }: Span): { text: string; shape: string; bars: number[] } {
  const text = state.sliceDoc(from, to);
  const plain = shapeOf(text);
  const pieces: (Span & { shape: string })[] = [];
  const bars: number[] = [];
  for (const field of [syntaxMarks, escapeMarks]) {
    state.field(field).between(from, to, (start, end, mark) => {
      [start, end] = [Math.max(start, from) - from, Math.min(end, to) - from];
      const own = text.slice(start, end);
      const meaning = (mark.spec.widget as Meaning | undefined)?.text;
      const shape = meaning ? shapeOf(meaning) : mark === CODE ? codeShapeOf(own) : markupShapeOf(own);
      pieces.push({ from: start, to: end, shape: shape.padEnd(own.length, shape.at(-1)).slice(0, own.length) });
      if (!meaning && mark !== CODE) for (const bar of own.matchAll(/[|&]/g)) bars.push(start + bar.index);
    });
  }
  let shape = "";
  for (const piece of pieces.sort((one, other) => one.from - other.from)) {
    if (piece.from >= shape.length) shape += plain.slice(shape.length, piece.from) + piece.shape;
  }
  return { text, shape: shape + plain.slice(shape.length), bars: bars.filter((at) => !/\S/.test(text[at - 1] ?? "")) };
}
