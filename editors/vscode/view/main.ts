/** The proofreading view's page: its parts, its toolbar and its keys. */

import type { Shown } from "../src/protocol";
import { Card } from "./card";
import { button, element } from "./elements";
import { ask, listen } from "./host";
import { type Label, label } from "./labels";
import { Overview } from "./overview";
import { Text } from "./text";

const text = new Text((index) => void card.open(index));
const card: Card = new Card(text);
const overview = new Overview((index) => {
  text.root.focus();
  void card.open(index);
});
const notice = Object.assign(element("div", "notice"), { role: "status" });
const tools = {
  previous: button(() => card.step(-1)),
  next: button(() => card.step(1)),
  fixAll: button(() => ask("run", "fixAll")),
  cleanUp: button(() => ask("run", "cleanUp")),
  halfSpaces: button(() => ask("run", "toggleHalfSpaces")),
};

/** By the key's place, so that they work under a Persian layout too. */
const KEYS: Record<string, () => unknown> = {
  KeyN: () => card.step(1),
  KeyP: () => card.step(-1),
  Enter: () => card.fix(),
  Escape: () => card.close(),
  "Ctrl+KeyS": () => ask("run", "save"),
  "Ctrl+KeyZ": () => ask("run", "undo"),
  "Ctrl+KeyY": () => ask("run", "redo"),
  "Ctrl+Shift+KeyZ": () => ask("run", "redo"),
  ...Object.fromEntries(Array.from({ length: 9 }, (_, order) => [`Digit${order + 1}`, () => card.choose(order)])),
};

function show(shown: Shown, isAnother: boolean): void {
  Object.assign(document.documentElement, { lang: shown.language, dir: shown.language === "fa" ? "rtl" : "ltr" });
  for (const [name, tool] of Object.entries(tools)) tool.textContent = label(name as Label);
  tools.halfSpaces.ariaPressed = `${shown.showHalfSpaces}`;
  text.root.classList.toggle("show-half-spaces", shown.showHalfSpaces);
  text.root.classList.toggle("show-phrases", shown.showPhrases);
  notice.textContent = shown.notice;
  overview.root.hidden = !shown.lineCount;
  if (isAnother || !shown.lineCount) card.close();
  text.show(shown.lineCount, isAnother);
  overview.refresh(isAnother);
  void card.refresh();
}

document.onkeydown = (event) => {
  const held = [(event.ctrlKey || event.metaKey) && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift"];
  const act = KEYS[[...held, event.code].filter(Boolean).join("+")];
  if (!act || (event.code === "Enter" && (event.target as Element).matches("button, summary"))) return;
  event.preventDefault();
  event.stopPropagation();
  act();
};
// A click on a button leaves the focus in the text, so that Enter still fixes.
document.onmousedown = (event) => {
  if (!(event.target as Element).closest("button, summary")) return;
  event.preventDefault();
  text.root.focus();
};
window.onfocus = () => document.activeElement === document.body && text.root.focus();

document.body.append(
  element("header", "", element("nav", "", ...Object.values(tools)), notice, overview.root),
  text.root,
  card.root,
);
if (document.hasFocus()) text.root.focus();
listen(show, (place) => {
  card.start = { line: place.cursor ?? place.top, character: 0 };
  text.follow(place);
});
