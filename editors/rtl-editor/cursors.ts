/** Puts the cursor back after an undo or a redo, for a host whose history holds only the text. */

import type { EditorSelection, Text, Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

const MOST_STEPS_KEPT = 2000;

export class Cursors {
  /** For each change: the text and the selection that an undo of it leaves, and a redo. */
  private readonly steps: Record<"undo" | "redo", { doc: Text; selection: EditorSelection }>[] = [];
  private isTravelling = false;
  private lastChanged: number | undefined;

  note({ startState, newDoc, newSelection, changes }: Transaction): void {
    if (this.isTravelling) return changes.iterChangedRanges((...range) => (this.lastChanged = range[3]));
    const { doc, selection } = startState;
    this.steps.push({ undo: { doc, selection }, redo: { doc: newDoc, selection: newSelection } });
    this.steps.splice(0, this.steps.length - MOST_STEPS_KEPT);
  }

  async around(way: "undo" | "redo", travel: () => Promise<unknown>, view: EditorView): Promise<void> {
    [this.isTravelling, this.lastChanged] = [true, undefined];
    await travel().finally(() => (this.isTravelling = false));
    if (this.lastChanged === undefined) return;
    // A change from before the editor opened has no step here.
    const known = this.steps.findLast((step) => step[way].doc.eq(view.state.doc));
    view.dispatch({ selection: known?.[way].selection ?? { anchor: this.lastChanged }, scrollIntoView: true });
  }
}
