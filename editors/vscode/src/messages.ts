import * as vscode from "vscode";
import { dropped } from "./server";

/** Breaks Markdown's links, which VS Code follows even in a notification. The user's code could spell one. */
export function plain(text: string): string {
  return text.replaceAll("](", "] (");
}

export async function tell(message: string, ...buttons: string[]): Promise<string | undefined> {
  return vscode.window.showInformationMessage(plain(message), ...buttons);
}

export function messageOf(error: unknown): string {
  return plain(error instanceof Error ? error.message : String(error));
}

export function complain(error: unknown): void {
  if (!dropped(error)) {
    void vscode.window.showWarningMessage(messageOf(error));
  }
}
