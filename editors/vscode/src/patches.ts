// Fixes for a whole file, and the diff in which they are read before they are applied.

import * as path from "node:path";
import * as vscode from "vscode";
import { chooseTests } from "./examples";
import { complain, tell } from "./messages";
import type { Candidate, Server } from "./server";

const scheme = "darn-patch";

interface Review {
  document: vscode.TextDocument;
  before: string;
  candidates: Candidate[];
  index: number;
}

export class Patches implements vscode.Disposable {
  private review?: Review;
  private serial = 0;
  private readonly texts = new Map<string, string>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(scheme, {
    provideTextDocumentContent: (uri) => this.texts.get(uri.query),
  });

  constructor(private readonly server: Server) {}

  async repair(document: vscode.TextDocument): Promise<void> {
    const before = document.getText();
    const { message, candidates } = await this.server.ask("darn.repair", document);
    if (candidates.length === 0) {
      return void tell(`${path.basename(document.fileName)}: ${message}.`);
    }
    await this.show({ document, before, candidates, index: 0 });
  }

  async search(document: vscode.TextDocument): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      const choice = await tell("This runs your program, which Restricted Mode forbids.", "Manage trust");
      return void (choice && vscode.commands.executeCommand("workbench.trust.manage"));
    }
    const tests = await chooseTests(this.server, document);
    if (!tests) {
      return;
    }
    const before = document.getText();
    const { message, candidates } = await this.server.ask("darn.mend", document, tests);
    if (candidates[0]?.checked !== "tests") {
      void tell(`${path.basename(document.fileName)}: ${message}.`);
    }
    if (candidates.length > 0) {
      await this.show({ document, before, candidates, index: 0 });
    }
  }

  async next(): Promise<void> {
    if (this.review) {
      await this.show({ ...this.review, index: (this.review.index + 1) % this.review.candidates.length });
    }
  }

  async apply(): Promise<void> {
    const review = this.review;
    if (!review) {
      return;
    }
    await this.close();
    const editor = await vscode.window.showTextDocument(review.document.uri);
    const applied = editor.document.getText() === review.before && (await editor.edit((builder) => {
      editsOf(review).forEach((edit) => builder.replace(edit.range, edit.newText));
    }));
    if (!applied) {
      throw new Error("The file has changed since this patch was made, so it was not applied. Ask for it again.");
    }
  }

  dispose(): void {
    this.provider.dispose();
  }

  private async show(review: Review): Promise<void> {
    await this.close();
    this.review = review;
    const { document, before, candidates, index } = review;
    const name = path.basename(document.fileName);
    const side = (text: string): vscode.Uri => {
      const query = String(++this.serial);
      this.texts.set(query, text);
      return vscode.Uri.from({ scheme, path: `/${name}`, query });
    };
    const left = side(before);
    const original = await vscode.workspace.openTextDocument(left);
    const after = editsOf(review).reduceRight(
      (text, { range, newText }) => text.slice(0, original.offsetAt(range.start)) + newText + text.slice(original.offsetAt(range.end)),
      before,
    );
    const right = side(after);
    if (document.isUntitled) { // which has no extension to tell its language by
      for (const uri of [left, right]) {
        await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(uri), document.languageId);
      }
    }
    await vscode.commands.executeCommand("setContext", "darn.severalPatches", candidates.length > 1);
    await vscode.commands.executeCommand("vscode.diff", left, right, `${name}: patch ${index + 1} of ${candidates.length}`, { preview: false });
    const { title, verdict } = candidates[index]!;
    tell(`${title} (${verdict})`, "Apply patch", "Discard").then(async (choice) => {
      if (choice && this.review === review) {
        await (choice === "Apply patch" ? this.apply() : this.close());
      }
    }).catch(complain);
  }

  private async close(): Promise<void> {
    this.review = undefined;
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === scheme));
    this.texts.clear();
  }
}

/** They come in the order of the text. */
function editsOf({ candidates, index }: Review): vscode.TextEdit[] {
  return candidates[index]!.edit.documentChanges.flatMap((change) => change.edits).map(
    ({ range: { start, end }, newText }) => new vscode.TextEdit(new vscode.Range(start.line, start.character, end.line, end.character), newText),
  );
}
