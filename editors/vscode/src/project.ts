// Fix a failing test: the user gives the command, and darn finds the file.

import * as path from "node:path";
import * as vscode from "vscode";
import { mayRun } from "./messages";
import type { Patches } from "./patches";

const lastCommand = "testCommand";

export async function fixFailingTest(patches: Patches, memory: vscode.Memento, document: vscode.TextDocument): Promise<void> {
  if (!mayRun()) {
    return;
  }
  if (document.isUntitled) {
    throw new Error("Open one of the project's files first.");
  }
  const folder = vscode.workspace.getWorkspaceFolder(document.uri)?.uri.fsPath ?? path.dirname(document.fileName);
  const testCommand = await vscode.window.showInputBox({
    title: "Which command runs the failing test?",
    prompt: `It runs in a copy of ${path.basename(folder)}.`,
    placeHolder: "python3 -m pytest",
    value: memory.get<string>(lastCommand),
  });
  if (testCommand?.trim()) {
    await memory.update(lastCommand, testCommand);
    await patches.search(document, { testCommand, folder, anyFile: true });
  }
}
