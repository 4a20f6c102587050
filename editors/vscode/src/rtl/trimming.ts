/**
 * Auto save may trim the space that was just typed, and so glue the next word on. VS Code spares the whitespace at a
 * text editor's cursor, but knows nothing of ours. So it is put back when the next word begins.
 */

import { ChangeSet, type Text } from "@codemirror/state";

export class Trimming {
  /** Where the last typing ended. */
  private end: number | undefined;
  private trimmed = "";

  typed(changes: ChangeSet): void {
    this.forget();
    changes.iterChangedRanges((...range) => (this.end = range[3]));
  }

  changedElsewhere(before: Text, changes: ChangeSet): void {
    const { end } = this;
    if (end === undefined) return;
    changes.iterChanges((from, to, _, __, inserted) => {
      const isTrim = !inserted.length && to === before.lineAt(to).to && !before.sliceString(from, to).trim();
      if (isTrim && from < end && end <= to) this.trimmed = before.sliceString(from, end) + this.trimmed;
    });
    this.end = changes.mapPos(end);
  }

  /** What must follow these changes of the page, if they begin a word where whitespace was trimmed. */
  restoring(changes: ChangeSet): ChangeSet | undefined {
    let restored: ChangeSet | undefined;
    changes.iterChanges((from, to, at, _, inserted) => {
      const beginsWord = from === this.end && from === to && /^\S/.test(`${inserted}`);
      if (this.trimmed && beginsWord) restored = ChangeSet.of({ from: at, insert: this.trimmed }, changes.newLength);
    });
    if (restored) this.forget();
    return restored;
  }

  forget(): void {
    [this.end, this.trimmed] = [undefined, ""];
  }
}
