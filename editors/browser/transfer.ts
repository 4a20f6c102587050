/** The ways in which a file comes to the page and leaves it. */

import { element } from "../rtl-editor/elements";

export function onDrop(take: (file: File) => void): void {
  // Otherwise the browser would leave the page for the file, or CodeMirror would paste its bytes.
  const listener = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop" && event.dataTransfer.files.length) take(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", listener, { capture: true });
  addEventListener("drop", listener, { capture: true });
}

export function pick(take: (file: File) => void): void {
  const input = Object.assign(element("input"), { type: "file" });
  input.onchange = () => input.files?.length && take(input.files[0]);
  input.click();
}

export function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(element("a"), { href, download: name }).click();
}
