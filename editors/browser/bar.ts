/** The top of the page: the file's name and state, its commands, the settings and the language. */

import { button, element } from "../rtl-editor/elements";
import { type Label, label, language } from "./labels";
import type { Preferences } from "./messages";

const SWITCHES = ["strict", "fixOnType", "showPhrases"] as const;

export type Commands = Partial<Record<Label, () => unknown>>;

export class Bar {
  private readonly name = element("bdi");
  private readonly state = Object.assign(element("span", "state"), { role: "status" });
  private readonly commands = element("span", "commands");
  private readonly settings = Object.assign(element("div", "settings"), { popover: "auto" });
  private readonly opener = Object.assign(element("button"), { popoverTargetElement: this.settings });
  private readonly otherLanguage = button(() => this.choose({ language: language === "fa" ? "en" : "fa" }));
  private readonly switches = SWITCHES.map((key) => {
    const box = Object.assign(element("input"), { type: "checkbox" });
    box.onchange = () => this.choose({ [key]: box.checked });
    return { key, box, text: element("span") };
  });
  readonly root = element("header", "", element("h1", "", this.name), this.state, this.commands);

  constructor(private readonly choose: (changes: Partial<Preferences>) => void) {
    this.settings.append(...this.switches.map(({ box, text }) => element("label", "", box, text)));
    this.root.append(this.opener, this.settings, this.otherLanguage);
    // A click leaves the focus in the text, so that typing and the keys go on.
    this.commands.onmousedown = this.otherLanguage.onmousedown = (event) => event.preventDefault();
  }

  /** The first command is the main one. */
  draw(commands: Commands, preferences?: Preferences): void {
    this.commands.replaceChildren(...Object.entries(commands).map(([key, run]) => button(run, label(key as Label))));
    this.opener.textContent = label("settings");
    Object.assign(this.otherLanguage, { textContent: label("otherLanguage"), lang: language === "fa" ? "en" : "fa" });
    for (const { key, box, text } of this.switches)
      [box.checked, text.textContent] = [!!preferences?.[key], label(key)];
  }

  describe(name: string, state: Label | undefined): void {
    const title = `${state === "unsaved" ? "● " : ""}${name} – ${label("product")}`;
    // A screen reader would say the state again at every key.
    const set = (node: Node, text: string) => node.textContent !== text && (node.textContent = text);
    set(this.name, name);
    set(this.state, state ? label(state) : "");
    if (document.title !== title) document.title = title;
  }
}
