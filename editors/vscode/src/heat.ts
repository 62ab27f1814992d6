// The heat map: each line is shaded by its score, and follows the edits, or with darn.onSave the saves.

import * as vscode from "vscode";
import { complain } from "./messages";
import { dropped, rangeOf, type Lead, type Server } from "./server";

const numbered = 3;

function waitsForSave(document: vscode.TextDocument): boolean {
  return !document.isUntitled && vscode.workspace.getConfiguration("darn").get<boolean>("onSave") === true;
}

export class HeatMap implements vscode.Disposable {
  private readonly shades = [1, 2, 3, 4].map((heat) => {
    const colour = new vscode.ThemeColor(`darn.heat${heat}`);
    const style = { isWholeLine: true, backgroundColor: colour, overviewRulerColor: colour };
    return vscode.window.createTextEditorDecorationType(style);
  });
  private readonly ranks = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("descriptionForeground"), margin: "0 0 0 3em", fontStyle: "italic" },
  });
  /** The documents for which it is on, with their latest scores. */
  private readonly maps = new Map<vscode.TextDocument, Lead[]>();
  private readonly pauses = new Map<vscode.TextDocument, NodeJS.Timeout>();
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly server: Server) {
    this.listeners = [
      vscode.window.onDidChangeVisibleTextEditors(() => this.paint()),
      vscode.workspace.onDidCloseTextDocument((document) => this.maps.delete(document)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0 && !waitsForSave(document)) {
          this.follow(document);
        }
      }),
      vscode.workspace.onDidSaveTextDocument((document) => waitsForSave(document) && this.follow(document)),
    ];
  }

  async toggle(document: vscode.TextDocument): Promise<void> {
    if (!this.maps.delete(document)) {
      this.maps.set(document, []);
      await this.score(document).catch((error: unknown) => {
        if (!dropped(error)) {
          this.maps.delete(document);
        }
        complain(error);
      });
    }
    this.paint();
  }

  dispose(): void {
    this.pauses.forEach(clearTimeout);
    vscode.Disposable.from(...this.shades, this.ranks, ...this.listeners).dispose();
  }

  /** Text that is being typed often does not build. It has no shading then, and that is not worth a message. */
  private follow(document: vscode.TextDocument): void {
    if (!this.maps.has(document)) {
      return;
    }
    const rescore = (): void => {
      this.pauses.delete(document);
      if (this.maps.has(document)) {
        this.score(document).catch((error: unknown) => dropped(error) || this.keep(document, []));
      }
    };
    clearTimeout(this.pauses.get(document));
    this.pauses.set(document, setTimeout(rescore, vscode.workspace.getConfiguration("darn").get<number>("delayMs")));
  }

  private async score(document: vscode.TextDocument): Promise<void> {
    this.keep(document, await this.server.ask("darn.scores", document));
  }

  private keep(document: vscode.TextDocument, leads: Lead[]): void {
    if (this.maps.has(document)) {
      this.maps.set(document, leads);
      this.paint();
    }
  }

  private paint(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const leads = this.maps.get(editor.document) ?? [];
      for (const [i, shade] of this.shades.entries()) {
        editor.setDecorations(shade, leads.filter((lead) => lead.heat === i + 1).map((lead) => rangeOf(lead.range)));
      }
      editor.setDecorations(this.ranks, leads.slice(0, numbered).map((lead) => ({
        range: rangeOf(lead.range),
        renderOptions: { after: { contentText: `rank ${lead.rank}` } },
      })));
    }
  }
}
