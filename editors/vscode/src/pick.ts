// The one quick pick behind goals and nodes: it previews the active item, and
// may ask the server again as the user types.

import * as vscode from "vscode";
import { Preview } from "./editor";
import type { Place } from "./protocol";
import { escapeIcons, messageOf } from "./text";

export interface Choice<T extends Place> extends vscode.QuickPickItem {
  /** Separators and messages have none. */
  value?: T;
}

export interface PickOptions<T extends Place> {
  title: string;
  placeholder: string;
  /** Text to start with, selected so that typing replaces it. */
  text?: string;
  /** A fixed list, which typing filters, or a search for the typed text. */
  items: Choice<T>[] | ((text: string, token: vscode.CancellationToken) => Promise<Choice<T>[]>);
}

const typingPauseMs = 120;

export function separator(label: string): vscode.QuickPickItem {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}

/** A row that says something and cannot be chosen. */
export function note(icon: string, message: string): vscode.QuickPickItem {
  return { label: escapeIcons(message), iconPath: new vscode.ThemeIcon(icon) };
}

/** Lets the user choose a place, and opens it. */
export async function pickAndOpen<T extends Place>(options: PickOptions<T>): Promise<T | undefined> {
  const preview = new Preview();
  // Without sortByLabel, which the types omit, VS Code reorders the server's ranking by its own match.
  const picker = Object.assign(vscode.window.createQuickPick<Choice<T>>(), { sortByLabel: false });
  picker.title = escapeIcons(options.title);
  picker.placeholder = options.placeholder;
  picker.value = options.text ?? "";

  let search: Search<T> | undefined;
  if (Array.isArray(options.items)) {
    picker.items = options.items;
    picker.matchOnDescription = true;
  } else {
    search = new Search(picker, options.items);
  }
  picker.onDidChangeActive(([item]) => {
    if (item?.value) {
      preview.show(item.value);
    }
  });

  const choice = await new Promise<T | undefined>((resolve) => {
    picker.onDidHide(() => resolve(undefined));
    picker.onDidAccept(async () => {
      // Enter straight after typing means the best answer to the whole text, not to an earlier part.
      const item = (picker.busy ? undefined : picker.selectedItems[0]) ?? (await search?.best());
      if (item?.value) {
        resolve(item.value);
      }
    });
    picker.show();
  });
  search?.cancel();
  picker.dispose();
  await preview.end(choice);
  return choice;
}

/** Keeps a picker's items the answer to its current text. */
class Search<T extends Place> {
  private text = "";
  private request = new vscode.CancellationTokenSource();
  private answer = Promise.resolve<Choice<T>[]>([]);

  constructor(
    private readonly picker: vscode.QuickPick<Choice<T>>,
    private readonly find: (text: string, token: vscode.CancellationToken) => Promise<Choice<T>[]>,
  ) {
    picker.onDidChangeValue((value) => {
      // Searching again for the same text would move the user's choice back to the top.
      if (value !== this.text) {
        this.start(typingPauseMs);
      }
    });
    this.start(0);
  }

  async best(): Promise<Choice<T> | undefined> {
    return (await this.answer).find((item) => item.value);
  }

  cancel(): void {
    this.request.cancel();
  }

  private start(delayMs: number): void {
    this.cancel();
    this.request = new vscode.CancellationTokenSource();
    this.picker.busy = true;
    this.text = this.picker.value;
    this.answer = this.run(this.text.trim(), delayMs, this.request.token);
  }

  private async run(text: string, delayMs: number, token: vscode.CancellationToken): Promise<Choice<T>[]> {
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    const items =
      text === "" || token.isCancellationRequested
        ? []
        : await this.find(text, token).catch((error: unknown) => [note("error", messageOf(error))]);
    if (token.isCancellationRequested) {
      return [];
    }
    this.picker.items = items.map((item) => ({ ...item, alwaysShow: true }));
    this.picker.busy = false;
    return items;
  }
}
