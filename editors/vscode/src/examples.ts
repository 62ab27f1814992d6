// A program's examples are NAME.in and NAME.out in a folder beside it, which `darn fix --tests` reads too.

import * as path from "node:path";
import * as vscode from "vscode";
import { mayRun, offer } from "./messages";
import type { Patches } from "./patches";
import type { Server } from "./server";

/** Tests to search with. Without a folder, they are darn.toml's. */
interface Choice extends vscode.QuickPickItem {
  folder?: string;
}

function folderOf(document: vscode.TextDocument): string {
  return vscode.Uri.joinPath(document.uri, "..").toString();
}

/** Saves the files of a folder that have changes and are wanted, since darn reads them from the disk. */
export async function saveFiles(folder: string, wanted: (file: vscode.TextDocument) => boolean): Promise<void> {
  const address = vscode.Uri.file(folder).toString();
  for (const file of vscode.workspace.textDocuments) {
    if (file.isDirty && folderOf(file) === address && wanted(file) && !(await file.save())) {
      throw new Error(`darn needs ${path.basename(file.fileName)} to be saved first.`);
    }
  }
}

export class Examples implements vscode.Disposable {
  /** The program of each folder in which an example has been kept. */
  private readonly programs = new Map<string, vscode.Uri>();
  private readonly lenses = vscode.languages.registerCodeLensProvider({ scheme: "file", pattern: "**/*.out" }, {
    provideCodeLenses: (document) => {
      const command = { title: "Search for a patch that prints this", command: "darn.fixUsingExamples" };
      return this.programs.has(folderOf(document)) ? [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)] : [];
    },
  });

  constructor(private readonly server: Server, private readonly patches: Patches) {}

  /** Keeps a run as an example, and opens its output beside the program for the user to correct. */
  async keep(document: vscode.TextDocument, record: string): Promise<void> {
    const { folder, output } = await this.server.ask("darn.saveExample", document, { record });
    this.programs.set(vscode.Uri.file(folder).toString(), document.uri);
    await vscode.window.showTextDocument(document, { preview: false });
    const beside = { viewColumn: vscode.ViewColumn.Beside, preview: false };
    await vscode.window.showTextDocument(vscode.Uri.file(output), beside);
    const advice = `Change ${path.basename(output)} to what the program should print. darn has kept what you typed.`;
    const search = async (): Promise<void> => this.search(await vscode.workspace.openTextDocument(document.uri));
    offer(advice, { "Search for a patch": search });
  }

  /** Returns the program whose example the user is looking at, if any. */
  async programInView(): Promise<vscode.TextDocument | undefined> {
    const active = vscode.window.activeTextEditor?.document;
    const program = active && this.programs.get(folderOf(active));
    return program && vscode.workspace.openTextDocument(program);
  }

  /** Looks for a patch that passes the user's examples or the project's tests. With a choice of them, it asks. */
  async search(document: vscode.TextDocument): Promise<void> {
    if (!mayRun()) {
      return;
    }
    const { examples, projectTests } = await this.server.ask("darn.status", document);
    const choices = examples.map((folder): Choice => ({
      label: "My examples",
      description: path.basename(folder),
      folder,
    }));
    if (projectTests) {
      choices.push({ label: "The project's tests", description: "darn.toml" });
    }
    if (choices.length === 0) {
      const add = async (): Promise<void> => {
        await vscode.window.showTextDocument(document.uri);
        await vscode.commands.executeCommand("darn.addExample");
      };
      return offer("darn needs an example of what this program should print.", { "Add example": add });
    }
    const title = "Which tests should the patch pass?";
    const chosen = choices.length === 1 ? choices[0] : await vscode.window.showQuickPick(choices, { title });
    if (chosen?.folder) {
      await saveFiles(chosen.folder, () => true);
    }
    if (chosen) {
      await this.patches.search(document, chosen.folder ? { tests: chosen.folder } : { anyFile: true });
    }
  }

  dispose(): void {
    this.lenses.dispose();
  }
}
