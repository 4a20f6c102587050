/** The summary: the counts by rule and the spellings used both ways, each with its fixes. */

import type { CodeAction } from "vscode-languageserver-types";
import { button, element } from "./elements";
import { label, numeral } from "./labels";
import type { Row, Summary } from "./protocol";
import type { Server } from "./server";

/** The summary reads the whole document, so it waits for a pause in typing. */
const PAUSE_MS = 300;

export class SummaryPane {
  readonly root = Object.assign(element("div", "summary"), { hidden: true });
  readonly toggle = Object.assign(
    button(() => {
      this.root.hidden = !this.root.hidden;
      this.toggle.ariaExpanded = `${!this.root.hidden}`;
    }),
    { className: "total", ariaExpanded: "false", hidden: true },
  );
  private timer: number | undefined;
  private drawn = "";

  constructor(
    private readonly server: Server,
    private readonly onFinding: (index: number) => void,
    private readonly onAction: (action: CodeAction) => void,
  ) {}

  refresh(): void {
    this.stop();
    this.timer = setTimeout(() => void this.draw(), PAUSE_MS);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private async draw(): Promise<void> {
    const summary = await this.server.ask<Summary | null>("nimfasele/summary");
    if (summary === undefined) return;
    // A button that is replaced while it is held down would lose its click.
    if (this.root.matches(":active")) return this.refresh();
    const { rules = [], spellings = [] } = summary ?? {};
    const total = rules.reduce((sum, rule) => sum + rule.count, 0);
    this.toggle.hidden = !summary;
    this.toggle.textContent = total ? label("findings", total) : label("none");
    // Drawing the same again would take the focus from its buttons.
    const content = JSON.stringify([rules, spellings]);
    if (content === this.drawn) return;
    this.drawn = content;
    this.root.replaceChildren(
      ...rules.map((rule) => this.row(rule, numeral(rule.count), label("fix"))),
      ...(spellings.length ? [element("h2", "", label("spellings"))] : []),
      ...spellings.map((spelling) => this.row(spelling)),
    );
  }

  private row({ title, index, actions }: Row, count = "", caption?: string): HTMLElement {
    const link = button(() => this.onFinding(index), title);
    link.className = "link";
    const fixes = actions.map((action) => {
      const fix = button(() => this.onAction(action), caption ?? action.title);
      return Object.assign(fix, { title: action.title });
    });
    return element("div", "row", link, element("span", "count", count), ...fixes);
  }
}
