// Find the bug: the ranked lines, in a list that shows each in the editor as it is chosen.

import * as vscode from "vscode";
import { tell } from "./messages";
import { rangeOf, type Lead, type Server, type Suspect } from "./server";

/** Keeps a program's text from starting an icon. */
function plain(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** Lists the lines of a project to which its failing tests point. */
export async function showSuspects(suspects: Suspect[]): Promise<void> {
  const items = suspects.map((suspect) => ({
    label: plain(`${vscode.workspace.asRelativePath(vscode.Uri.parse(suspect.uri))}:${suspect.range.start.line + 1}`),
    description: plain(suspect.code),
    detail: plain(suspect.why),
    suspect,
  }));
  const open = ({ uri, range }: Suspect, preserveFocus: boolean): Thenable<vscode.TextEditor> =>
    vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection: rangeOf(range), preserveFocus });
  const chosen = await vscode.window.showQuickPick(items, {
    title: "The failing tests point to these lines",
    ignoreFocusOut: true,
    onDidSelectItem: (item: vscode.QuickPickItem & { suspect: Suspect }) => void open(item.suspect, true),
  });
  if (chosen) {
    await open(chosen.suspect, false);
  }
}

export async function findTheBug(server: Server, editor: vscode.TextEditor): Promise<void> {
  const leads = await server.ask("darn.findBug", editor.document);
  if (leads.length === 0) {
    return void tell("This file has no code in which to look for a bug.");
  }
  const items = leads.map((lead) => ({
    label: `Line ${lead.range.start.line + 1}`,
    description: plain(editor.document.lineAt(lead.range.start.line).text.trim()),
    detail: plain(lead.why),
    lead,
  }));
  const select = (selection: vscode.Selection): void => {
    editor.selection = selection;
    editor.revealRange(selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  };
  const before = editor.selection;
  const chosen = await vscode.window.showQuickPick(items, {
    title: "If this code has a bug, look here first",
    onDidSelectItem: (item: vscode.QuickPickItem & { lead: Lead }) => {
      const { start, end } = item.lead.range;
      select(new vscode.Selection(end.line, end.character, start.line, start.character));
    },
  });
  const start = chosen?.lead.range.start;
  select(start ? new vscode.Selection(start.line, start.character, start.line, start.character) : before);
}
