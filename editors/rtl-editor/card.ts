/** The card that shows one finding with its choices, and the notice that tells what a choice has done. */

import { button, element } from "./elements";
import { keysOf } from "./keys";
import { label } from "./labels";
import type { Finding } from "./protocol";

export class Card {
  readonly root = Object.assign(element("div", "card"), { hidden: true, ariaLive: "polite" });
  readonly notice = Object.assign(element("div", "notice"), { role: "status" });

  /** `modifier` is what must be held with a key. */
  constructor(private readonly modifier: string) {}

  show({ index, total, diagnostic, explanation, actions }: Finding, onChoice: (order: number) => void): void {
    const keys = keysOf(actions);
    const choices = actions.map(({ title }, order) => button(() => onChoice(order), this.key(keys[order]), title));
    const hints = [
      [this.key("Enter"), label("fix")],
      [this.key("N"), label("next")],
      [this.key("P"), label("previous")],
      [element("kbd", "", "Esc"), label("close")],
    ];
    this.root.replaceChildren(
      element(
        "div",
        "heading",
        element("strong", "", diagnostic.message),
        element("span", "place", label("place", index + 1, total)),
      ),
      element("div", "actions", ...choices),
      element("div", "explanation", explanation),
      element("div", "keys", ...hints.map((hint) => element("span", "", ...hint))),
    );
    this.root.hidden = false;
  }

  hide(): void {
    this.root.hidden = true;
  }

  tell(message = "", undo?: { title: string; run: () => void }): void {
    this.notice.replaceChildren(...(message ? [element("span", "", message)] : []));
    if (undo) this.notice.append(button(undo.run, this.key("U"), undo.title));
  }

  private key(name: string | undefined): Node | string {
    return name ? element("kbd", "", this.modifier + name) : "";
  }
}
