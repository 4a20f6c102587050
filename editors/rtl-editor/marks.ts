/** Draws what the server says of the text on the screen. The marks move with the text until it has said more. */

import { type Extension, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, MatchDecorator, ViewPlugin, WidgetType } from "@codemirror/view";
import { element } from "./elements";
import { rangeOf, type Span, spanOf } from "./positions";
import { HALF_SPACE, type Passage } from "./protocol";
import type { Server } from "./server";

const LEVELS = ["", "error", "warning", "info", "hint"];
const mark = (name: string) => Decoration.mark({ class: name });
export const [MARKUP, CODE] = [mark("markup"), mark("code")];
const [PHRASES, CHAIN] = [[mark("phrase"), mark("phrase alternate")], mark("chain")];
const FINDINGS = LEVELS.map((level) => mark(`finding ${level}`));

/** Stands for a run of escapes, such as \u0633\u0644, with the letters that they mean. */
export class Meaning extends WidgetType {
  constructor(readonly text: string) {
    super();
  }
  override eq(other: Meaning): boolean {
    return other.text === this.text;
  }
  override ignoreEvent(): boolean {
    return false;
  }
  toDOM(): HTMLElement {
    const parts = this.text.split(HALF_SPACE);
    const joined = parts.flatMap((part, order) => (order ? [element("span", "half-space", HALF_SPACE), part] : part));
    return element("span", "escape", ...joined);
  }
}

/** A field that is set whole, and follows the changes of the text in between. */
function layer() {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) => effects.find((effect) => effect.is(set))?.value ?? marks.map(changes),
  });
  const to = (marks: Range<Decoration>[]) => set.of(Decoration.set(marks, true));
  return { field, to };
}

const [syntax, escapes, findings, phrases, current] = [layer(), layer(), layer(), layer(), layer()];
export const [syntaxMarks, escapeMarks, findingMarks] = [syntax.field, escapes.field, findings.field];

/** Marks the finding that the card shows. It is a layer of its own, so that no other finding can hide it. */
export function markCurrent(span: Span | undefined): StateEffect<unknown> {
  return current.to(span && span.from < span.to ? [mark("current").range(span.from, span.to)] : []);
}

const halfSpaceMatcher = new MatchDecorator({ regexp: new RegExp(HALF_SPACE, "g"), decoration: mark("half-space") });
export const halfSpaces = ViewPlugin.define(
  (view) => ({
    marks: halfSpaceMatcher.createDeco(view),
    update(update) {
      this.marks = halfSpaceMatcher.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

export const phraseMarks = EditorView.decorations.from(phrases.field);

/** The first is drawn innermost. */
export const marks: Extension = [
  [syntax, escapes, findings, phrases, current].map(({ field }) => field),
  // Where the cursor is, escapes show as they are written, so that they can be edited.
  EditorView.decorations.compute([escapes.field, "selection"], (state) => {
    const { from, to } = state.selection.main;
    return state.field(escapes.field).update({ filter: () => false, filterFrom: from, filterTo: to });
  }),
  [syntax, findings, current].map(({ field }) => EditorView.decorations.from(field)),
];

export async function fetchMarks(view: EditorView, server: Server): Promise<void> {
  const { doc } = view.state;
  const { visibleRanges } = view;
  const asked = visibleRanges.map((span) =>
    server.ask<Passage | null>("nimfasele/proofread", { range: rangeOf(doc, span), preview: true }),
  );
  const answers = await Promise.all(asked);
  if (view.state.doc !== doc || answers.includes(undefined)) return;

  const all = <Key extends keyof Passage>(key: Key) =>
    answers.flatMap<unknown>((each) => each?.[key] ?? []) as Passage[Key];
  const drawn = (range: Passage["code"][number], decoration: Decoration) => {
    const { from, to } = spanOf(doc, range);
    return from < to ? [decoration.range(from, to)] : [];
  };
  // Counting from the start of each line keeps a phrase's colour as the text scrolls.
  let [line, order] = [-1, 0];
  const shaded = all("phrases").flatMap((range) => {
    [line, order] = [range.start.line, range.start.line === line ? order + 1 : 0];
    return drawn(range, PHRASES[order % 2]);
  });
  view.dispatch({
    effects: [
      syntax.to([
        ...all("markup").flatMap((range) => drawn(range, MARKUP)),
        ...all("code").flatMap((range) => drawn(range, CODE)),
      ]),
      escapes.to(meanings(doc, all("escapes"))),
      phrases.to(shaded),
      findings.to(
        all("findings").flatMap(({ range, code, severity }) =>
          drawn(range, code === "ezafe-chain" ? CHAIN : FINDINGS[severity!]),
        ),
      ),
    ],
  });
}

/** Neighbours become one piece, since letters do not join across two. */
function meanings(doc: Text, found: Passage["escapes"]): Range<Decoration>[] {
  const runs: (Span & { text: string })[] = [];
  for (const { range, text } of found) {
    const [span, last] = [spanOf(doc, range), runs.at(-1)];
    if (last?.to === span.from) Object.assign(last, { to: span.to, text: last.text + text });
    else runs.push({ ...span, text });
  }
  return runs.map(({ from, to, text }) => Decoration.replace({ widget: new Meaning(text) }).range(from, to));
}
