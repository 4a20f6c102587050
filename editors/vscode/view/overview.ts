/** The summary: the counts by rule and the spellings used both ways, each with its fixes. */

import type { Row } from "../src/protocol";
import { button, element } from "./elements";
import { ask } from "./host";
import { label, numeral } from "./labels";

/** The summary reads the whole document, so it waits for a pause in typing. */
const PAUSE_MS = 300;

export class Overview {
  private readonly heading = element("summary");
  private readonly rows = element("div", "rows");
  readonly root = element("details", "", this.heading, this.rows);
  private timer: number | undefined;

  constructor(private readonly onFinding: (index: number) => void) {}

  refresh(isAnother: boolean): void {
    clearTimeout(this.timer);
    if (isAnother) [this.heading, this.rows].forEach((part) => part.replaceChildren());
    this.timer = setTimeout(() => void this.draw(), isAnother ? 0 : PAUSE_MS);
  }

  private async draw(): Promise<void> {
    const summary = await ask("summary");
    if (!summary) return;
    // A button that is replaced while it is held down would lose its click.
    if (this.rows.matches(":active")) return this.refresh(false);
    const { rules, spellings } = summary;
    const row = ({ title, index, actions }: Row, count = "", caption?: string) =>
      element(
        "div",
        "row",
        Object.assign(
          button(() => this.onFinding(index), title),
          { className: "link" },
        ),
        element("span", "count", count),
        ...actions.map((action) =>
          Object.assign(
            button(() => ask("apply", action), caption ?? action.title),
            { title: action.title },
          ),
        ),
      );
    const total = rules.reduce((sum, rule) => sum + rule.count, 0);
    this.heading.textContent = total ? label("findings", total) : label("none");
    this.rows.replaceChildren(
      ...rules.map((rule) => row(rule, numeral(rule.count), label("fix"))),
      spellings.length ? element("h2", "", label("spellings")) : "",
      ...spellings.map((spelling) => row(spelling)),
    );
  }
}
