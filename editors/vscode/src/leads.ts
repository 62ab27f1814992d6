// Find the bug: the ranked lines, in a list that shows each in the editor as it is chosen.

import * as vscode from "vscode";
import { tell } from "./messages";
import type { Lead, Server } from "./server";

export async function findTheBug(server: Server, editor: vscode.TextEditor): Promise<void> {
  const leads = await server.ask("darn.findBug", editor.document);
  if (leads.length === 0) {
    return void tell("This file has no code in which to look for a bug.");
  }
  const items = leads.map((lead) => ({
    label: `Line ${lead.range.start.line + 1}`,
    description: editor.document.lineAt(lead.range.start.line).text.trim().replaceAll("$(", "\\$("),
    detail: lead.why.replaceAll("$(", "\\$("), // which would start an icon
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
