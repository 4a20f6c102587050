/** The document's text. It is cut into sheets, and only those near the screen are fetched and drawn. */

import type { Diagnostic } from "vscode-languageclient";
import type { Place } from "../src/protocol";
import { element } from "./elements";
import { ask } from "./host";
import { keyOf, paragraphs } from "./paragraphs";

const LINES_A_SHEET = 40;
const MARGIN_PX = 24;
/** The editor echoes what the view does to it, so it is not followed for this long after the user acts here. */
const LEAD_MS = 800;

export class Text {
  readonly root = element("main");
  private readonly sheets: HTMLElement[] = [];
  private readonly near = new Set<HTMLElement>();
  private readonly observer = new IntersectionObserver((entries) => entries.forEach((entry) => this.onCross(entry)), {
    root: this.root,
    rootMargin: "100% 0px",
  });
  private lineCount = 0;
  private leadsUntil = 0;
  /** Scrolls to where the view should be. It runs again as sheets are drawn, since they change height. */
  private settle: (() => void) | undefined;
  private cursor: number | undefined;
  private current: string | undefined;

  constructor(onFinding: (index: number) => void) {
    this.root.tabIndex = 0;
    for (const input of ["wheel", "pointerdown", "keydown", "touchmove"]) {
      this.root.addEventListener(input, () => this.lead(), { passive: true });
    }
    this.root.onscroll = () => {
      if (this.settle || Date.now() > this.leadsUntil) return;
      this.lead();
      const { top } = this.root.getBoundingClientRect();
      const sheet = this.sheets.find((own) => own.getBoundingClientRect().bottom > top);
      const line = [...(sheet?.querySelectorAll<HTMLElement>(".line") ?? [])].find(
        (own) => own.getBoundingClientRect().bottom > top,
      );
      if (sheet) void ask("scrollTo", Number(line?.dataset.line ?? sheet.dataset.first));
    };
    this.root.onclick = ({ target }) => {
      const { index, line } = (target as HTMLElement).closest<HTMLElement>("[data-index], [data-line]")?.dataset ?? {};
      const position = { line: Number(line), character: 0 };
      if (index) onFinding(Number(index));
      else if (line && getSelection()?.isCollapsed) void ask("select", { start: position, end: position });
    };
  }

  show(lineCount: number, isAnother: boolean): void {
    this.lineCount = lineCount;
    const wanted = Math.ceil(lineCount / LINES_A_SHEET);
    for (const sheet of this.sheets.splice(isAnother ? 0 : wanted)) {
      this.observer.unobserve(sheet);
      this.near.delete(sheet);
      sheet.remove();
    }
    while (this.sheets.length < wanted) {
      const sheet = this.root.appendChild(element("div", "sheet"));
      sheet.dataset.first = `${this.sheets.length * LINES_A_SHEET}`;
      sheet.style.height = `${2 * LINES_A_SHEET}em`;
      this.sheets.push(sheet);
      this.observer.observe(sheet);
    }
    if (isAnother) this.leadsUntil = 0;
    this.near.forEach((sheet) => void this.draw(sheet));
  }

  follow({ top, cursor }: Place): void {
    this.cursor = cursor;
    this.highlight();
    if (Date.now() < this.leadsUntil) return;
    this.scroll(() => {
      this.bringIn(this.elementOf(top), true);
      if (cursor !== undefined) this.bringIn(this.elementOf(cursor));
    });
  }

  /** Marks the finding that the card shows. */
  mark(finding: Diagnostic | undefined): void {
    this.current = finding && keyOf(finding);
    this.highlight();
  }

  /** Brings the marked finding, which is on this line, into sight. */
  reveal(line: number): void {
    this.lead();
    this.scroll(() => this.bringIn(this.root.querySelector(".current") ?? this.elementOf(line)));
  }

  private lead(): void {
    this.leadsUntil = Date.now() + LEAD_MS;
    this.settle = undefined;
  }

  private scroll(settle: () => void): void {
    this.settle = settle;
    settle();
  }

  /** `scrollIntoView` would move the frames around the page too. */
  private bringIn(target: Element | undefined, toTop = false): void {
    if (!target) return;
    const [own, screen] = [target.getBoundingClientRect(), this.root.getBoundingClientRect()];
    const [untilTop, untilBottom] = [own.top - screen.top - MARGIN_PX, own.bottom - screen.bottom + MARGIN_PX];
    this.root.scrollTop += toTop ? untilTop : Math.min(untilTop, Math.max(0, untilBottom));
  }

  /** A line that is not drawn yet is stood for by its sheet. */
  private elementOf(line: number): Element | undefined {
    const sheet = this.sheets[Math.floor(line / LINES_A_SHEET)];
    return sheet?.querySelector(`[data-line="${line}"]`) ?? sheet;
  }

  private onCross({ target, isIntersecting, boundingClientRect }: IntersectionObserverEntry): void {
    const sheet = target as HTMLElement;
    if (isIntersecting && sheet.isConnected) {
      this.near.add(sheet);
      void this.draw(sheet);
    } else if (this.near.delete(sheet)) {
      sheet.style.height = `${boundingClientRect.height}px`;
      sheet.replaceChildren();
    }
  }

  private async draw(sheet: HTMLElement): Promise<void> {
    const first = Number(sheet.dataset.first);
    const passage = await ask("passage", first, Math.min(first + LINES_A_SHEET, this.lineCount));
    if (!passage || !this.near.has(sheet)) return;
    sheet.replaceChildren(...paragraphs(passage, first));
    sheet.style.height = "";
    this.highlight();
    this.settle?.();
  }

  private highlight(): void {
    this.root.querySelectorAll(".cursor, .current").forEach((own) => own.classList.remove("cursor", "current"));
    this.root.querySelector(`[data-line="${this.cursor}"]`)?.parentElement!.classList.add("cursor");
    this.root.querySelectorAll(`[data-key="${this.current}"]`).forEach((own) => own.classList.add("current"));
  }
}
