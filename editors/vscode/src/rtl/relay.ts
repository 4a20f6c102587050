/** Carries the page's changes into VS Code's document, in order with its other wishes, and all other changes back. */

import { diff } from "@codemirror/merge";
import { ChangeSet, type ChangeSpec, Text } from "@codemirror/state";
import type { Edit } from "../../../rtl-editor/host";
import { contentChanges, spanOf } from "../../../rtl-editor/positions";
import { Link, type Parcel } from "./link";
import { Trimming } from "./trimming";

type ContentChanges = Edit["contentChanges"];

/** The document, as far as it is needed here. */
export interface Store {
  /** Refuses the changes if the text has had others of which `Relay.changed` has not heard yet. */
  apply(changes: ContentChanges): PromiseLike<boolean>;
  travel(way: "undo" | "redo"): PromiseLike<unknown>;
  /** The text cannot be changed at all. */
  onRefusal(): void;
}

interface Typed {
  changes: ChangeSet;
  continues: boolean;
}

const MOST_STEPS_KEPT = 2000;

export class Relay {
  readonly trimming = new Trimming();
  private readonly link = new Link(false);
  private text: Text;
  /** The page's changes that the document lacks, and the tasks between them. The first is under way. */
  private readonly waiting: (Typed | (() => unknown))[] = [];
  /** The changes that come while one of the page's is out. Only its result tells whose they are. */
  private heard: ContentChanges[] | undefined;
  /** The page's steps in the document's history. */
  private readonly steps: { before: Text; after: Text; continues: boolean }[] = [];

  constructor(
    text: string,
    private readonly store: Store,
    private readonly send: (parcel: Parcel) => void,
  ) {
    this.text = textOf(text);
  }

  /** Takes a change from the page. */
  typed(parcel: Parcel, continues: boolean): void {
    const changes = this.link.unpack(parcel);
    const last = this.waiting.length > 1 && this.waiting.at(-1);
    if (continues && last && "changes" in last) last.changes = last.changes.compose(changes);
    else this.add({ changes, continues });
  }

  /** Must hear of every change of the document. */
  changed(made: ContentChanges): void {
    if (this.heard) return void this.heard.push(made);
    const changes = changesOf(this.text, made);
    this.trimming.changedElsewhere(this.text, changes);
    this.forward(changes);
  }

  /** Runs the task once the document has all that was typed before it. What is typed later waits for its end. */
  inTurn<T>(task: () => T | PromiseLike<T>): Promise<T> {
    return new Promise((resolve, reject) => this.add(() => Promise.resolve().then(task).then(resolve, reject)));
  }

  /** VS Code makes a step of every edit, so this goes on through the steps of one word. */
  async travel(way: "undo" | "redo"): Promise<void> {
    for (;;) {
      const start = this.text;
      this.trimming.forget();
      await this.store.travel(way);
      const [before, after] = way === "undo" ? [this.text, start] : [start, this.text];
      const at = this.steps.findLastIndex((step) => step.before.eq(before) && step.after.eq(after));
      if (at < 0 || !this.steps[way === "undo" ? at : at + 1]?.continues) return;
    }
  }

  private add(item: (typeof this.waiting)[number]): void {
    if (this.waiting.push(item) === 1) void this.work();
  }

  private async work(): Promise<void> {
    while (this.waiting.length) {
      const first = this.waiting[0];
      if ("changes" in first) await this.write(first);
      else await first();
      this.waiting.shift();
    }
  }

  private async write(typed: Typed): Promise<void> {
    while (!typed.changes.empty) {
      const restored = this.trimming.restoring(typed.changes);
      if (restored) {
        typed.changes = typed.changes.compose(restored);
        this.sendPast(this.waiting.slice(1), restored);
      }
      const before = this.text;
      const heard: ContentChanges[] = (this.heard = []);
      const isApplied = await this.store.apply(contentChanges(before, typed.changes)).then(Boolean, () => false);
      this.heard = undefined;
      if (isApplied || !heard.length) {
        const made = typed.changes;
        this.text = made.apply(before);
        typed.changes = ChangeSet.empty(this.text.length);
        if (isApplied) {
          heard.shift();
          this.trimming.typed(made);
          this.steps.push({
            before,
            after: this.text,
            continues: typed.continues && this.steps.at(-1)?.after === before,
          });
          this.steps.splice(0, this.steps.length - MOST_STEPS_KEPT);
        } else {
          this.forward(made.invert(before));
          this.store.onRefusal();
        }
      }
      heard.forEach((made) => this.changed(made));
    }
  }

  private forward(changes: ChangeSet): void {
    this.text = changes.apply(this.text);
    this.sendPast(this.waiting, changes);
  }

  /** Moves a change past those that wait, and them past it. */
  private sendPast(waiting: Relay["waiting"], changes: ChangeSet): void {
    for (const typed of waiting) {
      if ("changes" in typed) [typed.changes, changes] = [typed.changes.map(changes, true), changes.map(typed.changes)];
    }
    this.send(this.link.pack(changes));
  }
}

function textOf(text: string): Text {
  return Text.of(text.split(/\r\n?|\n/));
}

/** The changes hold in turn. Those of one edit come last first, and are taken together, as there may be thousands. */
function changesOf(text: Text, made: ContentChanges): ChangeSet {
  let all = ChangeSet.empty(text.length);
  for (let at = 0; at < made.length;) {
    const together: ChangeSpec[] = [];
    do together.push(...narrowed(text, made[at++]));
    while (at < made.length && !isAfter(made[at].range.end, made[at - 1].range.start));
    const changes = ChangeSet.of(together.reverse(), text.length);
    [all, text] = [all.compose(changes), changes.apply(text)];
  }
  return all;
}

function isAfter(one: { line: number; character: number }, other: typeof one): boolean {
  return (one.line - other.line || one.character - other.character) > 0;
}

/** A reload from the disk replaces much that stays the same, and would take the cursor and waiting keys with it. */
function narrowed(text: Text, { range, text: written }: ContentChanges[number]): ChangeSpec[] {
  const { from, to } = spanOf(text, range);
  const [old, fresh] = [text.sliceString(from, to), written.replace(/\r\n?/g, "\n")];
  if (!old || !fresh) return [{ from, to, insert: fresh }];
  return diff(old, fresh, { scanLimit: 500 })
    .map(({ fromA, toA, fromB, toB }) => ({ from: from + fromA, to: from + toA, insert: fresh.slice(fromB, toB) }))
    .reverse();
}
