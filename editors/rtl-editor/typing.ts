/** The keys of plain editing, what belongs to one step of undo, and correction while typing. */

import { deleteCharBackwardStrict, standardKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { TextEdit } from "vscode-languageserver-types";
import { positionOf } from "./positions";
import { FORMATTING } from "./protocol";
import { type } from "./queue";
import type { Server } from "./server";

const newLine = (view: EditorView) => type(view, "\n");

export const editing: Extension = [
  EditorView.lineWrapping,
  search({ top: true }),
  keymap.of([
    // The standard ones add and remove indentation that the writer did not type.
    { key: "Enter", run: newLine, shift: newLine },
    { key: "Backspace", run: deleteCharBackwardStrict, shift: deleteCharBackwardStrict },
    ...standardKeymap,
    ...searchKeymap.filter(({ key }) => ["Mod-f", "F3", "Mod-g", "Escape"].includes(key!)),
  ]),
];

/** Esc and then Tab leaves the text. */
export const tabs = keymap.of([{ key: "Tab", run: (view) => type(view, "\t") }]);

/** Lets no change through but fixes, their undoing, and the host's own. */
export const reviewOnly: Extension = [
  EditorState.changeFilter.of((change) => !["input", "delete", "move"].some((kind) => change.isUserEvent(kind))),
  EditorView.contentAttributes.of({ "aria-readonly": "true", inputmode: "none" }),
];

/** Whether the change goes on typing or deleting where the last one ended. A space starts a new step. */
export function continues(change: Transaction, last: Transaction | undefined): boolean {
  const isAlike = ["input.type", "delete"].some((kind) => change.isUserEvent(kind) && last?.isUserEvent(kind));
  const isNext = last?.newDoc === change.startState.doc && last.newSelection.eq(change.startState.selection);
  return isAlike && isNext && !/^\s/.test(inserted(change));
}

export async function correct(change: Transaction, triggers: string[], server: Server): Promise<void> {
  const ch = inserted(change);
  if (!change.isUserEvent("input.type") || !triggers.includes(ch)) return;
  const position = positionOf(change.newDoc, change.newSelection.main.head);
  server.edit(await server.ask<TextEdit[]>("textDocument/onTypeFormatting", { position, ch, options: FORMATTING }));
}

function inserted({ changes }: Transaction): string {
  let text = "";
  changes.iterChanges((...change) => (text += change[4]));
  return text;
}
