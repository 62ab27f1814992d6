// Fixes for a whole file, and the diff in which they are read before they are applied.

import * as path from "node:path";
import * as vscode from "vscode";
import { showSuspects } from "./leads";
import { offer, tell } from "./messages";
import { rangeOf, type Candidate, type Server } from "./server";

const scheme = "darn-patch";
const longSearchMs = 180_000;
const longProjectSearchMs = 600_000;

interface Review {
  document: vscode.TextDocument;
  before: string;
  /** The text with the chosen patch, once that has been shown. */
  after?: string;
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

  /** Looks for a patch. The goal holds the arguments of darn.mend that say what the patch must pass. */
  async search(document: vscode.TextDocument, goal: object): Promise<void> {
    const before = document.getText();
    const { message, candidates, exhausted, suspects, patched } = await this.server.ask("darn.mend", document, goal);
    if (candidates[0]?.checked !== "tests") {
      const budgetMs = suspects ? longProjectSearchMs : longSearchMs;
      const longer = async (): Promise<void> => {
        await this.search(await vscode.workspace.openTextDocument(document.uri), { ...goal, budgetMs });
      };
      const mayGoOn = exhausted && !("budgetMs" in goal);
      const subject = suspects ? "darn" : path.basename(document.fileName);
      offer(`${subject}: ${message}.`, mayGoOn ? { "Search for longer": longer } : {});
    }
    if (patched) {
      const file = await vscode.workspace.openTextDocument(vscode.Uri.parse(patched.uri));
      await this.show({ document: file, before: patched.text, candidates, index: 0 });
    } else if (candidates.length > 0) {
      await this.show({ document, before, candidates, index: 0 });
    } else if (suspects) {
      await showSuspects(suspects);
    }
  }

  async next(): Promise<void> {
    if (this.review) {
      await this.show({ ...this.review, index: (this.review.index + 1) % this.review.candidates.length });
    }
  }

  /** A notification cannot be taken back, so its button applies its own patch, even once that diff has been closed. */
  async apply(review = this.review): Promise<void> {
    if (!review) {
      return;
    }
    await this.close();
    const editor = await vscode.window.showTextDocument(review.document.uri);
    const text = editor.document.getText();
    if (text === review.after) {
      return void tell("This patch has been applied already.");
    }
    const applied = text === review.before && (await editor.edit((builder) => {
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
    const edited = (text: string, { range, newText }: vscode.TextEdit): string =>
      text.slice(0, original.offsetAt(range.start)) + newText + text.slice(original.offsetAt(range.end));
    review.after = editsOf(review).reduceRight(edited, before);
    const right = side(review.after);
    if (document.isUntitled) { // which has no extension to tell its language by
      for (const uri of [left, right]) {
        const copy = await vscode.workspace.openTextDocument(uri);
        await vscode.languages.setTextDocumentLanguage(copy, document.languageId);
      }
    }
    await vscode.commands.executeCommand("setContext", "darn.severalPatches", candidates.length > 1);
    const heading = `${name}: patch ${index + 1} of ${candidates.length}`;
    await vscode.commands.executeCommand("vscode.diff", left, right, heading, { preview: false });
    const { title, verdict } = candidates[index]!;
    offer(`${title} (${verdict})`, {
      "Apply patch": () => this.apply(review),
      Discard: () => this.review === review && this.close(),
    });
  }

  private async close(): Promise<void> {
    this.review = undefined;
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(tabs.filter(showsPatch));
    this.texts.clear();
  }
}

function showsPatch({ input }: vscode.Tab): boolean {
  return input instanceof vscode.TabInputTextDiff && input.modified.scheme === scheme;
}

/** They come in the order of the text. */
function editsOf({ candidates, index }: Review): vscode.TextEdit[] {
  return candidates[index]!.edit.documentChanges.flatMap((change) => change.edits).map(
    ({ range, newText }) => new vscode.TextEdit(rangeOf(range), newText),
  );
}
