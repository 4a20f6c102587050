/** Hosts the right-to-left editor on a page of its own, and sees that no text is lost. */

import { Compartment, EditorState } from "@codemirror/state";
import { placeholder } from "@codemirror/view";
import { type Edit, Editor, type Host, type Options } from "../rtl-editor/editor";
import { element } from "../rtl-editor/elements";
import { nameOf } from "../rtl-editor/keys";
import { Bar, type Commands } from "./bar";
import { browserLanguage, isolated, type Label, label, language, speak } from "./labels";
import { Link, type Listener } from "./link";
import type { FromCommand, Manner, Opened, Preferences, Problem } from "./messages";
import { type Notice, Notices } from "./notices";
import { forget, store, stored } from "./offline";
import { download, onDrop, pick } from "./transfer";
import { wordView } from "./word";

export class Page implements Host, Listener {
  private readonly bar = new Bar((changes) => this.choose(changes));
  private readonly notices = new Notices(() => this.editor?.focus());
  private readonly main = element("main");
  private readonly own = new Compartment();
  private readonly link = new Link(this, browserLanguage);
  /** Reaches the tabs of an earlier run, which the command does not know. */
  private readonly tabs = new BroadcastChannel("opened");
  private opened?: Opened;
  private editor?: Editor;
  private state: Label | undefined = "connecting";
  /** Since the text was opened. */
  private changes = 0;
  /** Set while a text is expected in place of this one: the count of changes that the writer gave up. */
  private givenUp?: number;
  private isTaken = false;

  constructor() {
    document.body.append(this.bar.root, this.notices.root, this.main);
    this.draw();
    onDrop((file) => this.take(file));
    this.tabs.onmessage = ({ data }) => {
      if (data === this.opened?.key && !this.link.isUp && !this.isTaken) this.giveWay(false);
    };
    addEventListener("beforeunload", (event) => this.state === "unsaved" && event.preventDefault());
    addEventListener("focus", () => this.opened?.hasFile && this.expect("lookAtDisk"));
    addEventListener("keydown", (event) => nameOf(event) === "Ctrl+S" && (event.preventDefault(), this.save()));
  }

  // For the editor

  changed({ contentChanges }: Pick<Edit, "contentChanges"> | { contentChanges: { text: string }[] }): void {
    this.changes++;
    this.describe("unsaved");
    if (this.link.isUp) this.link.send({ type: "change", opening: this.opened!.opening, contentChanges });
    else this.keepOffline();
  }

  request(method: string, params: object): Promise<unknown> {
    return this.link.request(method, params);
  }

  save(manner: Manner = ""): void {
    if (!this.editor || this.isTaken) return;
    if (!this.opened!.hasFile) return void this.download(manner);
    if (!this.link.isUp) return this.tellLost();
    this.link.send({ type: "save", text: this.editor.text, manner });
  }

  toggleHalfSpaces(): void {
    this.choose({ showHalfSpaces: !this.opened!.preferences.showHalfSpaces });
  }

  // For the link

  hear(message: FromCommand): void {
    if (message.type === "opened") this.open(message);
    else if (message.type === "checked") this.editor?.checked();
    else if (message.type === "taken") this.giveWay(true);
    else if (message.type === "note") this.notices.show("note", { text: () => message.text });
    else if (message.type === "problem") this.tell(message.activity, message.problem);
    else if (message.type === "saved") {
      this.opened!.original = message.original;
      this.notices.hide("problem", "draft");
      if (message.changes === this.changes) this.describe("saved");
    } else if (message.type === "status" && message.changes === this.changes) {
      // With no file, it may have been sent before the command heard of a download.
      if (message.isUnsaved && this.opened!.hasFile) this.describe("unsaved");
      else if (!message.isUnsaved && this.state === "unsaved") this.describe(undefined);
      if (!this.notices.has("leftover")) forget(this.opened!.key);
    }
  }

  returned(opened: Opened): void {
    if (!this.editor || !this.opened) return this.open(opened);
    const { preferences } = this.opened;
    [this.opened, this.changes] = [opened, 0];
    this.notices.hide("link");
    if (opened.text !== this.editor.text) this.changed({ contentChanges: [{ text: this.editor.text }] });
    if (JSON.stringify(preferences) !== JSON.stringify(opened.preferences)) this.choose(preferences);
    this.editor.checked();
  }

  lost(): void {
    if (this.notices.has("link")) return;
    this.tellLost();
    // The last keys may not have arrived.
    if (this.state === "unsaved") this.keepOffline();
  }

  // The text

  private open(opened: Opened): void {
    const raced = this.changes > (this.givenUp ?? Infinity) && this.state === "unsaved" && this.editor?.text;
    const kept = stored(opened.key);
    const offline = kept && kept.editedAt > opened.editedAt && kept.text !== opened.text ? kept : undefined;
    const fits = offline?.original === opened.original;
    [this.opened, this.changes, this.givenUp] = [opened, 0, undefined];
    this.state = opened.isUnsaved ? "unsaved" : undefined;
    this.tabs.postMessage(opened.key);
    this.notices.hide("link", "problem", "draft", "review");
    this.editor?.destroy();
    this.editor = opened.unreadable ? undefined : this.newEditor(opened, fits ? offline.text : opened.text);
    this.draw();
    this.editor?.focus();

    if (opened.unreadable) this.tell("cannotOpen", opened.unreadable);
    if (opened.review) this.notices.show("review", { text: () => label("review") });
    if (fits) this.changed({ contentChanges: [{ text: offline.text }] });
    if (fits || opened.isRestored)
      this.notices.show("draft", { text: () => label("restored"), actions: { discard: () => this.discard() } });
    const leftover = raced || (!fits && offline?.text);
    if (leftover) {
      const downloadMine = () => (download(this.plainName, leftover), forget(opened.key));
      this.notices.show("leftover", { text: () => label("leftover"), actions: { downloadMine }, isError: true });
    }
  }

  private newEditor({ uri, review }: Opened, text: string): Editor {
    const extensions = [this.own.of([]), review ? wordView(review) : []];
    const nonce = document.body.dataset.nonce!;
    return new Editor(this.main, this, { uri, text, nonce, review: !!review, extensions }, this.options);
  }

  private expect(type: "discard" | "lookAtDisk"): void {
    this.givenUp = this.changes;
    this.link.send({ type });
  }

  private mayDiscard(): boolean {
    if (!this.link.isUp) this.tellLost();
    return this.link.isUp && (this.state !== "unsaved" || confirm(label("confirmDiscard")));
  }

  private discard(): void {
    if (this.mayDiscard()) this.expect("discard");
  }

  private async take(file: File): Promise<void> {
    if (this.isTaken) return;
    if (this.opened?.hasFile) return this.notices.show("note", { text: () => label("noDrop") });
    if (!this.mayDiscard()) return;
    this.givenUp = this.changes;
    const problem = await this.link.upload(file);
    if (problem) this.tell("cannotOpen", problem, file.name);
  }

  private async copy(): Promise<void> {
    const { text } = this.editor!;
    try {
      await navigator.clipboard.writeText(text);
      this.hasLeft(text, "copied");
    } catch {
      this.notices.show("note", { text: () => label("noClipboard"), isError: true });
    }
  }

  private async download(manner: Manner = ""): Promise<void> {
    const { text } = this.editor!;
    // Only the command can write a Word file.
    if (!this.link.isUp) return this.opened!.review ? this.tellLost() : download(this.opened!.name, text);
    const content = await this.link.bytesOf(text, manner);
    if (!(content instanceof Blob)) return this.tell("saving", content);
    download(this.opened!.name, content);
    this.hasLeft(text, "downloaded");
  }

  /** With no file, text that was copied or downloaded is as good as saved. */
  private hasLeft(text: string, how: Label): void {
    if (!this.opened!.hasFile && this.link.isUp && text === this.editor?.text) {
      this.link.send({ type: "copied", text });
      this.notices.hide("problem", "draft");
      this.describe(how);
    } else if (this.state !== "unsaved") this.describe(how);
  }

  private keepOffline(): void {
    if (store(this.opened!.key, this.editor!.text, this.opened!.original) || this.notices.has("problem")) return;
    this.notices.show("problem", { text: () => label("noRoom"), isError: true });
  }

  private giveWay(canTakeBack: boolean): void {
    // What a returning tab had typed meanwhile is in no other.
    if (this.link.isUp || !canTakeBack) this.state = undefined;
    this.isTaken = true;
    this.link.end();
    this.notices.hide("problem", "draft", "review");
    const actions = canTakeBack ? { useHere: () => location.reload() } : {};
    this.notices.show("link", { text: () => label("taken"), actions, stays: true });
    this.draw();
  }

  // What is shown

  private tellLost(): void {
    const actions = this.editor && !this.opened!.review ? { downloadMine: () => this.download() } : {};
    this.notices.show("link", { text: () => label("lost"), actions, isError: true, stays: true });
  }

  private tell(activity: Label, problem: Problem, name = this.opened!.name): void {
    const downloadMine = () => this.download();
    const actions: Notice["actions"] = !this.editor
      ? { tryAgain: () => this.discard() }
      : {
          conflict: { downloadMine, discard: () => this.discard() },
          encoding: { saveUtf8: () => this.save("utf-8") },
          other: activity === "saving" && this.opened!.hasFile ? { downloadMine } : {},
        }[problem.kind];
    const text = () => label(activity, isolated(name), problem[language]);
    this.notices.show("problem", { text, actions, isError: true, stays: !this.editor });
  }

  private choose(changes: Partial<Preferences>): void {
    if (!this.opened) return;
    Object.assign(this.opened.preferences, changes);
    this.link.send({ type: "configure", preferences: changes });
    this.draw();
  }

  private get options(): Options {
    const { preferences, correctsAfter } = this.opened!;
    return { ...preferences, language, correctsAfter: preferences.fixOnType ? correctsAfter : [] };
  }

  private get plainName(): string {
    return this.opened!.review ? `${this.opened!.name}.txt` : this.opened!.name;
  }

  private get commands(): Commands {
    if (!this.opened || !this.editor) return {};
    const { hasFile, review, isBlank } = this.opened;
    // A Fix all may still be on its way.
    const afterKeys = (task: () => unknown) => () => this.editor?.afterKeys(() => void task());
    const copy = review ? {} : { copy: afterKeys(() => this.copy()) };
    if (this.isTaken) return copy;
    const write = {
      ...(review?.alwaysTracks ? {} : { [hasFile ? "save" : "download"]: afterKeys(() => this.save()) }),
      ...(review ? { [hasFile ? "saveRevisions" : "downloadRevisions"]: afterKeys(() => this.save("revisions")) } : {}),
    };
    const others = hasFile ? {} : { open: () => pick((file) => this.take(file)), clear: () => this.discard() };
    return { ...(isBlank ? copy : {}), ...write, ...copy, ...others };
  }

  private draw(): void {
    speak(this.opened?.preferences.language ?? "");
    this.bar.draw(this.commands, this.opened?.preferences);
    this.notices.translate();
    this.describe(this.state);
    this.main.classList.toggle("taken", this.isTaken);
    const own = [
      this.opened?.hasFile ? [] : placeholder(element("bdi", "", label("placeholder"))),
      this.isTaken ? EditorState.changeFilter.of(() => false) : [],
    ];
    this.editor?.view.dispatch({ effects: this.own.reconfigure(own) });
    this.editor?.configure(this.options);
  }

  private describe(state: Label | undefined): void {
    this.state = state;
    this.bar.describe(this.opened && !this.opened.isBlank ? this.opened.name : label("blank"), state);
  }
}
