/** Draws what a Word file's stand-ins stand for, and the titles of its parts. */

import type { Extension, Range, Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { element } from "../rtl-editor/elements";
import type { Review } from "./messages";

const STAND_INS = /[\ufffc\ufdd0-\ufdd2]+/g;
const MARKS = "\ufdd0\ufdd1";
const PARTS = /^(footnotes|endnotes|header|footer)/;

class Fixed extends WidgetType {
  constructor(private readonly pieces: { text: string; isMark: boolean }[]) {
    super();
  }

  eq(other: Fixed): boolean {
    return JSON.stringify(this.pieces) === JSON.stringify(other.pieces);
  }

  toDOM(): HTMLElement {
    const pieces = this.pieces.map(({ text, isMark }) => (isMark ? element("sup", "", text) : text));
    // A space inside Latin text would be drawn at its wrong end.
    const [before, after] = [pieces[0] === " " && pieces.shift(), pieces.at(-1) === " " && pieces.pop()];
    return element("span", "fixed", before || "", element("bdi", "", ...pieces), after || "");
  }
}

export function wordView(review: Review): Extension {
  return EditorView.decorations.compute(["doc"], ({ doc }) =>
    Decoration.set([...standIns(doc, review), ...titles(doc, review)], true),
  );
}

/** No fix adds or removes one, so they are known by their order. */
function* standIns(doc: Text, { standsFor }: Review): Generator<Range<Decoration>> {
  let seen = 0;
  for (const { 0: run, index } of doc.toString().matchAll(STAND_INS)) {
    const pieces = [...run].map((standIn) => ({ text: standsFor[seen++] ?? "", isMark: MARKS.includes(standIn) }));
    const widget = new Fixed(pieces.filter(({ text }) => text));
    yield Decoration.replace({ widget }).range(index, index + run.length);
  }
}

/** The style sheet has their words, in both languages. */
function* titles(doc: Text, { parts }: Review): Generator<Range<Decoration>> {
  for (const { name, line } of parts) {
    const kind = PARTS.exec(name)?.[0];
    if (kind) yield Decoration.line({ class: `part ${kind}` }).range(doc.line(line).from);
  }
}
