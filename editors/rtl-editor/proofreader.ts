/** Steps through the findings, carries out the writer's choices, and comes back to a finding after an undo. */

import type { Text } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { CodeAction } from "vscode-languageserver-types";
import type { Card } from "./card";
import { keysOf } from "./keys";
import { label } from "./labels";
import { findingMarks, markCurrent } from "./marks";
import { positionOf, type Span, spanOf } from "./positions";
import type { Done, Finding } from "./protocol";
import type { Queue } from "./queue";
import type { Server } from "./server";

const MOST_CHOICES_KEPT = 200;

/** Names a finding. Its index would not do, since that passes to the next one when it is mended or ignored. */
type Place = Span & { code: unknown };
type Found = Finding & Place;

interface Choice {
  place: Place;
  before: Text;
  after: Text;
  /** For a choice that changed no text. */
  done?: Done;
  isUndone?: boolean;
}

export class Proofreader {
  /** Its place follows the text. Its index and its actions are as old as the server's last word. */
  private shown: Found | undefined;
  private choices: Choice[] = [];

  constructor(
    private readonly view: EditorView,
    private readonly server: Server,
    private readonly queue: Queue,
    private readonly card: Card,
  ) {}

  /** Must hear of every change. Typing closes the card. */
  follow({ changes, transactions }: ViewUpdate): void {
    if (transactions.some((each) => each.isUserEvent("input") || each.isUserEvent("delete"))) this.close();
    else if (this.shown)
      Object.assign(this.shown, { from: changes.mapPos(this.shown.from, 1), to: changes.mapPos(this.shown.to, -1) });
  }

  async open(index: number): Promise<void> {
    this.show(await this.fetch(() => ({ index })));
  }

  /** Shows the narrowest finding at the cursor, and leaves the cursor where it is. */
  async openAtCursor(): Promise<void> {
    const { head } = this.view.state.selection.main;
    let narrowest: Span | undefined;
    this.view.state.field(findingMarks).between(head, head, (from, to) => {
      if (!narrowest || to - from < narrowest.to - narrowest.from) narrowest = { from, to };
    });
    const span = narrowest;
    if (!span) return this.close();
    // A click is mostly the start of typing, which must not wait for the card.
    const found = await this.seek(
      () => span.from,
      (each) => each.from === span.from && each.to === span.to,
      false,
    );
    if (found?.from === span.from && this.view.state.selection.main.head === head) this.show(found, false);
  }

  async step(by: 1 | -1): Promise<void> {
    const cursor = () => this.view.state.selection.main.head;
    const isAtCard = this.shown && this.shown.from <= cursor() && cursor() <= this.shown.to;
    const from = await (isAtCard ? this.renewed() : this.fetch(() => this.at(cursor())));
    const hasMoved = !(isAtCard && from && this.isShown(from));
    if (from && !(hasMoved && by > 0)) await this.open(from.index + by);
    else this.show(from);
    if (from === null) this.card.tell(label("none"));
  }

  /** Applies the best fix, or moves on if the finding has none. */
  async fix(): Promise<void> {
    const hasFix = this.shown && keysOf(this.shown.actions).includes("1");
    await (hasFix ? this.press("1") : this.step(1));
  }

  /** Carries out the action that has this key, if the finding has one. */
  async press(key: string): Promise<void> {
    const action = this.shown?.actions[keysOf(this.shown.actions).indexOf(key)];
    if (action) await this.choose(action);
  }

  /** After a change, shows what now stands at the finding's place: itself, or the next one. */
  async refresh(): Promise<void> {
    const { shown } = this;
    if (!shown) return;
    // Nobody waits on this, so it must not hold the keys up.
    const found = await this.renewed(false);
    if (this.shown === shown && found !== undefined && this.queue.isIdle) this.show(found, false, false);
  }

  /** Takes back a choice that changed no text: by default, the last such. */
  async takeBack(choice = this.choices.findLast(({ done, isUndone }) => done && !isUndone)): Promise<void> {
    if (!choice?.done || choice.isUndone) return;
    await this.server.execute(choice.done.undo);
    choice.isUndone = true;
    this.card.tell(label("takenBack"));
    await this.returnTo(choice);
  }

  /** For an undo. The last choice comes before the text's history if the text has not changed since. */
  async undoChoice(): Promise<boolean> {
    const last = this.choices.findLast(({ isUndone }) => !isUndone);
    if (!last?.done || !last.after.eq(this.view.state.doc)) return false;
    await this.takeBack(last);
    return true;
  }

  /** Comes back to the finding if the undo, which started from this text, took back its fix. */
  async afterUndo(start: Text): Promise<void> {
    const { doc } = this.view.state;
    const choice = this.choices.findLast(({ done, before, after }) => !done && after.eq(start) && before.eq(doc));
    if (!choice) return;
    choice.isUndone = true;
    await this.returnTo(choice);
  }

  close(): void {
    if (!this.shown) return;
    this.shown = undefined;
    this.card.hide();
    this.view.dispatch({ effects: markCurrent(undefined) });
  }

  /** The finding is asked for again, so that no edit is made that was meant for an older text. */
  private async choose(offered: CodeAction): Promise<void> {
    const found = await this.renewed();
    const action = found && this.isShown(found) && found.actions.find(({ title }) => title === offered.title);
    if (!action) return this.show(found);
    const [{ from, to, code }, before] = [found, this.view.state.doc];
    const done = await this.server.perform(action);
    const choice = { place: { from, to, code }, before, after: this.view.state.doc, done };
    this.choices = [...this.choices.slice(-MOST_CHOICES_KEPT), choice];
    if (done)
      this.card.tell(done.message, { title: done.undo.title, run: () => this.queue.add(() => this.takeBack(choice)) });
    this.show(await this.renewed());
  }

  private async returnTo({ place }: Choice): Promise<void> {
    this.show(
      await this.seek(
        () => place.from,
        (found) => isSame(found, place),
      ),
    );
  }

  private async renewed(isAwaited = true): Promise<Found | null | undefined> {
    const { shown } = this;
    return (
      shown &&
      this.seek(
        () => shown.from,
        (found) => isSame(found, shown),
        isAwaited,
      )
    );
  }

  /** The wanted one among the findings that start at an offset, or else the first from there on. */
  private async seek(
    offset: () => number,
    isWanted: (found: Found) => boolean,
    isAwaited = true,
  ): Promise<Found | null | undefined> {
    let [found, first]: (Found | null | undefined)[] = [await this.fetch(() => this.at(offset()), isAwaited)];
    // A long chain may reach the offset from before it. One that ends before it means that the search has wrapped.
    while (found && found.from <= offset() && found.to >= offset() && !isWanted(found)) {
      if (found.from === offset()) first ??= found;
      const index = found.index + 1;
      if (index === found.total) break;
      found = await this.fetch(() => ({ index }), isAwaited);
    }
    return found && !isWanted(found) ? (first ?? found) : found;
  }

  private isShown(found: Found): boolean {
    return this.shown !== undefined && isSame(found, this.shown);
  }

  private at(offset: number): object {
    const { doc } = this.view.state;
    return { position: positionOf(doc, Math.min(offset, doc.length)) };
  }

  private async fetch(where: () => object, isAwaited = true): Promise<Found | null | undefined> {
    const method = "nimfasele/finding";
    const finding = await (isAwaited
      ? this.server.demand<Finding | null>(method, where)
      : this.server.ask<Finding | null>(method, where()));
    return (
      finding && { ...finding, ...spanOf(this.view.state.doc, finding.diagnostic.range), code: finding.diagnostic.code }
    );
  }

  /** The cursor goes after the finding and selects nothing, so that a stray letter can replace no words. */
  private show(found: Found | null | undefined, movesCursor = true, scrolls = true): void {
    if (!found) return this.close();
    this.shown = found;
    // A double click must not act on the next finding too.
    this.card.show(found, (order) => this.queue.add(() => this.shown === found && this.choose(found.actions[order])));
    const scroll = EditorView.scrollIntoView(found.from, { yMargin: 48 });
    this.view.dispatch({
      selection: movesCursor && !this.view.composing ? { anchor: found.to } : undefined,
      effects: [markCurrent(found), ...(scrolls ? [scroll] : [])],
    });
  }
}

function isSame(one: Place, other: Place): boolean {
  return one.from === other.from && one.to === other.to && one.code === other.code;
}
