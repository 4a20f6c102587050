/** The right-to-left editor: its parts, its toolbar and its commands. It knows its host only through host.ts. */

import * as commands from "@codemirror/commands";
import { type ChangeSpec, Compartment, EditorState, type Extension, Prec, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { CodeAction, TextEdit } from "vscode-languageserver-types";
import { Card } from "./card";
import { Cursors } from "./cursors";
import { direction } from "./direction";
import { button, element } from "./elements";
import type { CommandName, Host, Opened, Options } from "./host";
import { hover } from "./hover";
import { MODIFIER } from "./keys";
import { type Label, label, searchPhrases, speak } from "./labels";
import { fetchMarks, halfSpaces, marks, phraseMarks } from "./marks";
import { contentChanges, rangeOf, type Span } from "./positions";
import { Proofreader } from "./proofreader";
import { bulkFix, FORMATTING, HALF_SPACE, type Status } from "./protocol";
import { Queue, type } from "./queue";
import { coalesced, LateError, Server } from "./server";
import { shortcuts } from "./shortcuts";
import { SummaryPane } from "./summary";
import { continues, correct, editing, reviewOnly, tabs } from "./typing";

export type { Edit, Host, Opened, Options } from "./host";

export class Editor {
  readonly view: EditorView;
  private readonly root = element("div", "rtl-editor");
  /** Why the document is not checked or cannot be fixed, if so. */
  private readonly reason = Object.assign(element("div", "reason"), { role: "status" });
  private readonly optional = new Compartment();
  private readonly server: Server;
  private readonly queue: Queue;
  private readonly card: Card;
  private readonly summary: SummaryPane;
  private readonly proofreader: Proofreader;
  private readonly tools = {
    previous: button(() => this.queue.add(() => this.proofreader.step(-1))),
    next: button(() => this.queue.add(() => this.proofreader.step(1))),
    fixAll: button(() => this.run("fixAll")),
    cleanUp: button(() => this.run("cleanUp")),
    halfSpaces: button(() => this.host.toggleHalfSpaces()),
  };
  private readonly redraw = coalesced(() => fetchMarks(this.view, this.server));
  private readonly cursors = new Cursors();
  private lastChange: Transaction | undefined;

  constructor(
    parent: HTMLElement,
    private readonly host: Host,
    { uri, text, nonce, review = false, extensions: added = [] }: Opened,
    private options: Options,
  ) {
    this.server = new Server(host, uri, () => this.view);
    this.card = new Card(review ? "" : MODIFIER);
    this.summary = new SummaryPane(
      this.server,
      (index) => this.queue.add(() => this.proofreader.open(index)),
      (action) => this.queue.add(() => this.server.perform(action)),
    );
    const page = element("div", "page");
    this.root.classList.toggle("review", review);
    this.root.append(
      element("div", "toolbar", ...Object.values(this.tools), this.summary.toggle, this.reason),
      this.summary.root,
      page,
      element("div", "dock", this.card.notice, this.card.root),
    );
    parent.append(this.root);

    const extensions = [
      added,
      editing,
      review ? reviewOnly : tabs,
      host.history ? [] : commands.history(),
      marks,
      direction,
      hover(this.server),
      this.optional.of([]),
      EditorView.cspNonce.of(nonce),
      EditorView.updateListener.of((update) => this.onUpdate(update)),
    ];
    this.view = new EditorView({ parent: page, doc: text, extensions });
    this.queue = new Queue(this.view, (error) =>
      error instanceof LateError ? this.card.tell(label("late")) : reportError(error),
    );
    this.proofreader = new Proofreader(this.view, this.server, this.queue, this.card);
    this.listen(review);
    this.configure(options);
  }

  /** Its lines end in \n. */
  get text(): string {
    return this.view.state.doc.toString();
  }

  get selection(): Span {
    const { from, to } = this.view.state.selection.main;
    return { from, to };
  }

  select({ from, to }: Span): void {
    const [anchor, head] = [from, to].map((offset) => Math.min(offset, this.view.state.doc.length));
    this.view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(head, { y: "center" }) });
  }

  configure(options: Options): void {
    const { language, showPhrases, showHalfSpaces } = (this.options = options);
    speak(language);
    Object.assign(this.root, { lang: language, dir: language === "fa" ? "rtl" : "ltr" });
    for (const [name, tool] of Object.entries(this.tools)) tool.textContent = label(name as Label);
    this.tools.halfSpaces.ariaPressed = `${showHalfSpaces}`;
    const optional: Extension = [
      showPhrases ? phraseMarks : [],
      showHalfSpaces ? Prec.high(halfSpaces) : [],
      EditorState.phrases.of(searchPhrases()),
      EditorView.contentAttributes.of({ "aria-label": label("text"), lang: "fa" }),
    ];
    this.view.dispatch({ effects: this.optional.reconfigure(optional) });
    this.checked();
  }

  /** The server has checked the text anew, or has come or gone. */
  checked(): void {
    this.redraw();
    this.summary.refresh();
    this.reread();
  }

  /** Takes a change that was made elsewhere. The host does not hear of it again. */
  change(changes: ChangeSpec): void {
    this.view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }

  run(name: CommandName): void {
    this.queue.add(() => (name === "insertHalfSpace" ? type(this.view, HALF_SPACE) : this.fix(name)));
  }

  /** Runs the task once the keys and commands that came before it are done. */
  afterKeys(task: () => unknown): void {
    this.queue.add(task);
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    this.summary.stop();
    this.view.destroy();
    this.root.remove();
  }

  private readonly reread = coalesced(async () => {
    const status = await this.server.ask<Status>("nimfasele/status");
    if (status) this.reason.textContent = status.reason;
    await this.proofreader.refresh();
  });

  private async fix(name: Exclude<CommandName, "insertHalfSpace">): Promise<void> {
    const { server, view } = this;
    const { doc } = view.state;
    if (name === "fixSelection") {
      const params = () => ({ range: rangeOf(view.state.doc, view.state.selection.main), options: FORMATTING });
      server.edit(await server.demand<TextEdit[]>("textDocument/rangeFormatting", params));
    } else {
      const actions = await server.demand<CodeAction[]>("textDocument/codeAction", () => bulkFix(name));
      if (actions?.length) await server.perform(actions[0]);
    }
    this.card.tell(view.state.doc === doc ? this.reason.textContent || label("nothingToFix") : "");
  }

  private async travel(way: "undo" | "redo"): Promise<void> {
    if (way === "undo" && (await this.proofreader.undoChoice())) return;
    const [{ history }, { doc }] = [this.host, this.view.state];
    if (history) await this.cursors.around(way, () => history[way](), this.view);
    else commands[way](this.view);
    if (way === "undo") await this.proofreader.afterUndo(doc);
  }

  private onUpdate(update: ViewUpdate): void {
    for (const change of update.transactions) {
      if (change.docChanged && this.host.history) this.cursors.note(change);
      if (!change.docChanged || change.annotation(Transaction.remote)) continue;
      const { changes, startState } = change;
      this.host.changed({
        changes,
        contentChanges: contentChanges(startState.doc, changes),
        continues: continues(change, this.lastChange),
      });
      this.lastChange = change;
      void correct(change, this.options.correctsAfter, this.server);
    }
    if (update.docChanged) this.proofreader.follow(update);
    if (update.docChanged || update.viewportChanged) this.redraw();
  }

  private listen(review: boolean): void {
    const { proofreader, view, root } = this;
    const onKey = shortcuts(
      view,
      this.queue,
      proofreader,
      {
        save: () => {
          this.lastChange = undefined;
          this.host.save();
        },
        undo: () => this.travel("undo"),
        redo: () => this.travel("redo"),
        dismiss: () => {
          proofreader.close();
          this.card.tell();
        },
      },
      review,
    );
    root.addEventListener("keydown", onKey, { capture: true });
    view.contentDOM.onclick = () =>
      view.state.selection.main.empty && this.queue.add(() => void proofreader.openAtCursor());
    // A click on a button leaves the focus in the text, so that typing and the keys go on.
    root.onmousedown = (event) => {
      if (!(event.target as Element).closest("button") || view.dom.contains(event.target as Node)) return;
      event.preventDefault();
      view.focus();
    };
  }
}
