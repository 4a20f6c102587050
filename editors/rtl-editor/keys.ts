/** The proofreading keys. They go by their place on the keyboard, so they work under a Persian layout too. */

import type { CodeAction } from "vscode-languageserver-types";

/** Option alone types letters on a Mac. */
const IS_MAC = /Mac|iP/.test(navigator.platform);
export const MODIFIER = IS_MAC ? "⌃⌥" : "Alt+";

/** By what an action does. The fixes have the digits. Neovim's plugin has the same keys. */
const LETTERS: Record<string, string> = {
  changeAll: "C",
  fixRule: "K",
  ignore: "I",
  accept: "A",
  acceptEverywhere: "E",
  prefer: "R",
  turnOff: "O",
};
export const CHOICE_KEYS = [..."123456789", ...Object.values(LETTERS)];

/** The key of each action. A second action of one kind has none. */
export function keysOf(actions: CodeAction[]): (string | undefined)[] {
  let fixes = 0;
  const keys = actions.map(({ data }) => (data?.does === "fix" ? `${++fixes}` : LETTERS[data?.does]));
  return keys.map((key, order) => (keys.indexOf(key) === order ? key : undefined));
}

/** Such as N, Alt+1 or Ctrl+Shift+Z. Alt is the proofreading modifier, and Ctrl is Command on a Mac. */
export function nameOf({ code, key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const [isAlt, isCtrl] = [altKey && ctrlKey === IS_MAC, IS_MAC ? metaKey : ctrlKey];
  if ((altKey && !isAlt) || (!IS_MAC && metaKey)) return "";
  // On a Latin layout such as AZERTY, a letter is where it is printed.
  const isLetter = /^[a-z]$/i.test(key);
  const held = [isCtrl && "Ctrl", IS_MAC && ctrlKey && !altKey && "Control", isAlt && "Alt", shiftKey && "Shift"];
  return [...held, isLetter ? key.toUpperCase() : code.replace(/^(Key|Digit|Numpad(?=Enter))/, "")]
    .filter(Boolean)
    .join("+");
}
