/** The messages under the bar. There is at most one on each topic, and each follows the page's language. */

import { button, element } from "../rtl-editor/elements";
import { type Label, label } from "./labels";

export type Topic = "link" | "problem" | "draft" | "leftover" | "review" | "note";

export interface Notice {
  text: () => string;
  actions?: Partial<Record<Label, () => unknown>>;
  isError?: boolean;
  /** It cannot be closed. */
  stays?: boolean;
}

export class Notices {
  readonly root = element("div", "notices");
  private readonly shown = new Map<Topic, { notice: Notice; row: HTMLElement }>();

  constructor(private readonly afterClosing: () => void) {}

  has(topic: Topic): boolean {
    return this.shown.has(topic);
  }

  show(topic: Topic, notice: Notice): void {
    const closing = notice.stays ? {} : { close: () => (this.hide(topic), this.afterClosing()) };
    const actions = Object.entries({ ...notice.actions, ...closing });
    const buttons = actions.map(([key, run]) => button(run!, label(key as Label)));
    const row = element("div", notice.isError ? "error" : "", element("span", "", notice.text()), ...buttons);
    row.role = notice.isError ? "alert" : "status";
    this.hide(topic);
    this.shown.set(topic, { notice, row });
    this.root.append(row);
  }

  hide(...topics: Topic[]): void {
    for (const topic of topics) {
      this.shown.get(topic)?.row.remove();
      this.shown.delete(topic);
    }
  }

  translate(): void {
    for (const [topic, { notice }] of [...this.shown]) this.show(topic, notice);
  }
}
