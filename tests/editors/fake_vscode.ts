/** Stands in for VS Code behind the editor's real page and relay: a document with a history, at the end of a slow line. */

import { ChangeSet, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { contentChanges, spanOf } from "../../editors/rtl-editor/positions";
import { Relay } from "../../editors/vscode/src/rtl/relay";

const outside = window as any;
const { uri, text, options, seed, mostDelay } = outside.given;

let state = seed + 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;

/** Delivers in order, each after a delay of its own. */
function line() {
  let last = Promise.resolve();
  return (deliver: () => unknown) => {
    const delay = mostDelay && new Promise((resolve) => setTimeout(resolve, random() * mostDelay));
    fake.inFlight++;
    last = last.then(async () => {
      await delay;
      await fake.held;
      fake.inFlight--;
      deliver();
    });
  };
}
function counted<T>(answer: Promise<T>): Promise<T> {
  fake.inFlight++;
  return answer.finally(() => fake.inFlight--);
}

const [toExtension, toPage, toStore, fromStore] = [line(), line(), line(), line()];
const post = (message: object) => toPage(() => window.dispatchEvent(new MessageEvent("message", { data: message })));

let doc = Text.of(text.split("\n"));
let [version, heardVersion] = [0, 0];
const history = { undo: [] as ChangeSet[], redo: [] as ChangeSet[] };

function change(changes: ChangeSet, way?: "undo" | "redo") {
  const made = contentChanges(doc, changes);
  history[way === "undo" ? "redo" : "undo"].push(changes.invert(doc));
  if (!way) history.redo = [];
  doc = changes.apply(doc);
  version++;
  fromStore(() => {
    heardVersion++;
    counted(outside.didChange(made)).then(() => post({ checked: true }));
    relay.changed(made);
  });
}

const inStore = <T>(work: () => T) =>
  new Promise<T>((resolve) =>
    toStore(() => {
      const result = work();
      fromStore(() => resolve(result));
    }),
  );

const relay: Relay = new Relay(
  text,
  {
    apply(made) {
      const expected = heardVersion;
      return inStore(() => {
        if (version !== expected || fake.isReadOnly) return false;
        change(
          ChangeSet.of(
            made.map(({ range, text }) => ({ ...spanOf(doc, range), insert: text })),
            doc.length,
          ),
        );
        return true;
      });
    },
    travel: (way) => inStore(() => history[way].length && change(history[way].pop()!, way)),
    onRefusal: () => fake.refusals++,
  },
  (parcel) => post({ change: parcel }),
);

async function answer({ name, method, params }: any) {
  if (name === "undo" || name === "redo") return relay.inTurn(() => relay.travel(name));
  if (name === "save") return relay.inTurn(() => void (fake.saved = `${doc}`));
  if (name !== "request") return post({ options: Object.assign(options, { showHalfSpaces: !options.showHalfSpaces }) });
  const [answered] = await relay.inTurn(() => [counted(outside.request(method, params))]);
  if (method === "workspace/executeCommand") answered.then(() => post({ checked: true }));
  return answered;
}

const fake = (outside.fake = {
  inFlight: 0,
  refusals: 0,
  isReadOnly: false,
  saved: undefined as string | undefined,
  /** While this is pending, nothing is delivered. */
  held: undefined as Promise<void> | undefined,
  async settled() {
    do await new Promise((resolve) => setTimeout(resolve, 20));
    while (fake.inFlight);
  },
  text: () => `${doc}`,
  view: () => EditorView.findFromDOM(document.body)!,
  /** An edit in another pane. */
  edit: (from: number, to: number, insert: string) => change(ChangeSet.of({ from, to, insert }, doc.length)),
});

outside.acquireVsCodeApi = () => ({
  getState() {},
  setState() {},
  postMessage: (message: any) =>
    toExtension(async () => {
      if (message.ready) post({ open: { uri, text }, options });
      else if (message.change) relay.typed(message.change, message.continues);
      else post({ id: message.id, answer: await answer(message.call) });
    }),
});
