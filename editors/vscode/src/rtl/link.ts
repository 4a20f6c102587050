/** One end of the line between the editor's page and the extension. Both may change the text at any moment. */

import { ChangeSet } from "@codemirror/state";

export interface Parcel {
  changes: unknown;
  /** How many of the other end's changes the sender had taken. */
  taken: number;
}

/**
 * Each end sends a change as soon as it is made, and moves what it receives past its own changes that were still on
 * their way. This is the two-party operational transformation of the Jupiter system.
 */
export class Link {
  private unconfirmed: ChangeSet[] = [];
  private sent = 0;
  private taken = 0;

  /** Where both ends insert at one place, the text of the end that `goesFirst` comes first. */
  constructor(private readonly goesFirst: boolean) {}

  pack(changes: ChangeSet): Parcel {
    this.unconfirmed.push(changes);
    this.sent++;
    return { changes: changes.toJSON(), taken: this.taken };
  }

  unpack({ changes, taken }: Parcel): ChangeSet {
    this.taken++;
    const crossed = this.unconfirmed.slice(this.unconfirmed.length - (this.sent - taken));
    let moved = ChangeSet.fromJSON(changes);
    this.unconfirmed = crossed.map((own) => {
      const after = own.map(moved, this.goesFirst);
      moved = moved.map(own, !this.goesFirst);
      return after;
    });
    return moved;
  }
}
