/** Between LSP's lines and columns and CodeMirror's offsets, which count a line end as one. */

import type { ChangeSet, Text } from "@codemirror/state";
import type { Position, Range } from "vscode-languageserver-types";

export interface Span {
  from: number;
  to: number;
}

export function spanOf(text: Text, { start, end }: Range): Span {
  return { from: offsetOf(text, start), to: offsetOf(text, end) };
}

export function rangeOf(text: Text, { from, to }: Span): Range {
  return { start: positionOf(text, from), end: positionOf(text, to) };
}

export function positionOf(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

function offsetOf(text: Text, { line, character }: Position): number {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

/** The last comes first, so they hold whether they are made at once or in turn. */
export function contentChanges(before: Text, changes: ChangeSet): { range: Range; text: string }[] {
  const found: { range: Range; text: string }[] = [];
  changes.iterChanges((from, to, _, __, text) => found.push({ range: rangeOf(before, { from, to }), text: `${text}` }));
  return found.reverse();
}
