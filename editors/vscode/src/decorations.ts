/** Paints noun phrases and half-spaces. Only backgrounds and borders leave Persian words in order and joined. */

import * as vscode from "vscode";
import type { SemanticTokens } from "vscode-languageclient";
import type { Client } from "./client";
import { HALF_SPACE } from "../../rtl-editor/protocol";
import { setting } from "./settings";

/** Lines beyond the screen that are painted too, so that scrolling shows no bare text. */
const MARGIN = 40;
const TOKEN_LENGTH = 5;
const BEFORE_HALF_SPACE = new RegExp(`(?=${HALF_SPACE})`, "g");

export class Decorations implements vscode.Disposable {
  private readonly phrases = ["phraseBackground", "alternatePhraseBackground"].map((colour) =>
    decoration({
      backgroundColor: new vscode.ThemeColor(`nimfasele.${colour}`),
      border: "1px solid",
      borderColor: new vscode.ThemeColor("nimfasele.phraseBorder"),
      borderRadius: "3px",
    }),
  );
  private readonly halfSpace = decoration({
    borderWidth: "0 0 0 2px",
    borderStyle: "solid",
    borderColor: new vscode.ThemeColor("nimfasele.halfSpace"),
  });

  async paint(editor: vscode.TextEditor, client: Client | undefined): Promise<void> {
    const { document, visibleRanges } = editor;
    if (!visibleRanges.length) return;
    const first = Math.max(0, visibleRanges[0].start.line - MARGIN);
    const range = new vscode.Range(first, 0, visibleRanges.at(-1)!.end.line + MARGIN, 0);
    editor.setDecorations(this.halfSpace, setting("showHalfSpaces") ? matches(document, range, BEFORE_HALF_SPACE) : []);

    let tokens: SemanticTokens | undefined = { data: [] };
    if (client?.has(document) && setting("showPhrases")) {
      const params = { range: client.code2ProtocolConverter.asRange(range) };
      tokens = await client.ask("textDocument/semanticTokens/range", document, params);
    }
    if (tokens) {
      const ranges = phraseRanges(setting("showPhrases") ? tokens.data : []);
      // Word by word: where a phrase wraps, VS Code would paint its space alone, at the wrong end of the row.
      const words = ranges.map((phrases) => phrases.flatMap((phrase) => matches(document, phrase, /\S+/g)));
      this.phrases.forEach((kind, index) => editor.setDecorations(kind, words[index]));
    }
  }

  dispose(): void {
    [...this.phrases, this.halfSpace].forEach((kind) => kind.dispose());
  }
}

function decoration(options: vscode.DecorationRenderOptions): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    ...options,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
}

/** The plain phrases, and those with the `alternate` modifier. */
function phraseRanges(data: number[]): vscode.Range[][] {
  const ranges: vscode.Range[][] = [[], []];
  for (let at = 0, line = 0, start = 0; at < data.length; at += TOKEN_LENGTH) {
    const [lines, columns, length, , modifiers] = data.slice(at, at + TOKEN_LENGTH);
    line += lines;
    start = lines ? columns : start + columns;
    ranges[modifiers & 1].push(new vscode.Range(line, start, line, start + length));
  }
  return ranges;
}

function matches(document: vscode.TextDocument, range: vscode.Range, pattern: RegExp): vscode.Range[] {
  const offset = document.offsetAt(range.start);
  return [...document.getText(range).matchAll(pattern)].map(
    ({ index, 0: text }) =>
      new vscode.Range(document.positionAt(offset + index), document.positionAt(offset + index + text.length)),
  );
}
