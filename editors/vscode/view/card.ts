/** The card that shows one finding with its fixes, and steps to the others. */

import type { Position } from "vscode-languageclient";
import type { Finding } from "../src/protocol";
import { button, element } from "./elements";
import { ask } from "./host";
import { label, numeral } from "./labels";
import type { Text } from "./text";

export class Card {
  readonly root = Object.assign(element("footer"), { hidden: true, ariaLive: "polite" });
  /** Where stepping starts while no finding is shown. */
  start: Position = { line: 0, character: 0 };
  private finding: Finding | undefined;
  private requests = 0;

  constructor(private readonly text: Text) {}

  async open(index: number): Promise<void> {
    await this.load(() => ask("finding", { index }), true);
  }

  async step(by: 1 | -1): Promise<void> {
    const from = this.finding ?? (await ask("finding", { position: this.start }));
    if (from) await this.open(from.index + (this.finding || by < 0 ? by : 0));
  }

  /** After a change, shows what now stands at the finding's place: itself, or the next one if it was mended. */
  async refresh(): Promise<void> {
    const position = this.finding?.diagnostic.range.start;
    if (position) await this.load(() => firstFrom(position), document.hasFocus());
  }

  /** Carries out the finding's action of this place in the list. */
  async choose(order: number): Promise<void> {
    const action = this.finding?.actions[order];
    if (!action) return;
    // A second key must not act on the finding that the first has dealt with.
    this.finding!.actions = [];
    await ask("apply", action, this.finding!.version);
    await this.refresh();
  }

  /** Applies the best fix, or moves on if the finding has none. */
  async fix(): Promise<void> {
    await (!this.finding || this.finding.actions[0]?.command ? this.step(1) : this.choose(0));
  }

  close(): void {
    this.requests++;
    this.finding = undefined;
    this.root.hidden = true;
    this.text.mark(undefined);
  }

  private async load(fetch: () => Promise<Finding | null | undefined>, reveals: boolean): Promise<void> {
    const request = ++this.requests;
    const finding = await fetch();
    if (request !== this.requests || finding === undefined) return;
    if (!finding) return this.close();
    const hadFocus = this.root.contains(document.activeElement);
    this.finding = finding;
    this.draw(finding);
    this.text.mark(finding.diagnostic);
    if (hadFocus) this.text.root.focus();
    if (!reveals) return;
    this.text.reveal(finding.diagnostic.range.start.line);
    await ask("select", finding.diagnostic.range);
  }

  private draw({ index, total, diagnostic, explanation, actions }: Finding): void {
    const choices = actions.map(({ title }, order) =>
      button(() => this.choose(order), element("kbd", "", numeral(order + 1)), title),
    );
    this.root.replaceChildren(
      element(
        "div",
        "heading",
        element("strong", "", diagnostic.message),
        element("span", "place", label("place", index + 1, total)),
      ),
      element("div", "explanation", explanation),
      element("div", "actions", ...choices),
      element("div", "keys", label("keys")),
    );
    this.root.hidden = false;
  }
}

/** Passes over findings, such as a long chain, that reach the position from before it. */
async function firstFrom(position: Position): Promise<Finding | null | undefined> {
  const isBefore = ({ line, character }: Position) => (line - position.line || character - position.character) < 0;
  let found = await ask("finding", { position });
  while (
    found &&
    isBefore(found.diagnostic.range.start) &&
    !isBefore(found.diagnostic.range.end) &&
    found.index + 1 < found.total
  ) {
    found = await ask("finding", { index: found.index + 1 });
  }
  return found;
}
