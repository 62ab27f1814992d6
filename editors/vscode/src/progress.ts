// Long work that the user asked for gets a notification with a Cancel button. The rest stays in the status bar.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

type News = lsp.WorkDoneProgressBegin | lsp.WorkDoneProgressReport | lsp.WorkDoneProgressEnd;

export class Errands {
  private readonly shown = new Map<string, { progress: vscode.Progress<{ message?: string }>; end: () => void }>();

  constructor(private readonly cancel: (token: string) => Promise<void>) {}

  /** Returns whether the news has been dealt with. The client must still hear of an end, to forget the token. */
  hear(token: lsp.ProgressToken, news: News): boolean {
    if (typeof token !== "string" || !token.startsWith("darn-errand-")) {
      return false;
    }
    if (news.kind === "begin") {
      const options = { location: vscode.ProgressLocation.Notification, title: news.title, cancellable: true };
      void vscode.window.withProgress(options, (progress, cancellation) => {
        cancellation.onCancellationRequested(() => this.cancel(token));
        return new Promise<void>((end) => this.shown.set(token, { progress, end }));
      });
    } else if (news.kind === "report") {
      this.shown.get(token)?.progress.report({ message: news.message });
    } else {
      this.shown.get(token)?.end();
      this.shown.delete(token);
    }
    return news.kind !== "end";
  }

  endAll(): void {
    this.shown.forEach((errand) => errand.end());
    this.shown.clear();
  }
}
