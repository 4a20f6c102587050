/** Builds the page's elements. Strings only ever become text nodes. */

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(onclick: () => unknown, ...children: (Node | string)[]): HTMLButtonElement {
  return Object.assign(element("button", "", ...children), { onclick });
}
