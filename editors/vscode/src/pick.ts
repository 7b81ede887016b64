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
  /** When to search again, since the answer may have changed. */
  changes?: vscode.Event<unknown>;
  /** Offers a button that closes the pick and calls this. */
  showInView?: () => void;
}

/** Cancels the pick that is open. */
let cancelOpen: (() => void) | undefined;

/**
 * Stands in for Escape, which closes a pick at once. That gives the focus to the
 * preview, and the focus is lost when the preview goes.
 */
export function cancelPick(): Promise<void> {
  cancelOpen?.(); // if that pick has closed meanwhile, the key was not meant for a later one
  return Promise.resolve();
}

function setOpen(cancel: (() => void) | undefined): void {
  cancelOpen = cancel;
  void vscode.commands.executeCommand("setContext", "sextant.picking", cancel !== undefined);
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
  if (options.showInView) {
    picker.buttons = [{ iconPath: new vscode.ThemeIcon("list-tree"), tooltip: "Show in Side View" }];
  }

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

  const listener = options.changes?.(() => search?.repeat());

  const { promise: ended, resolve: end } = Promise.withResolvers<T | undefined>();
  const cancel = () => end(undefined);
  picker.onDidHide(cancel);
  picker.onDidAccept(async () => {
    // Enter straight after typing means the best answer to the whole text, not to an earlier part.
    const item = (picker.busy ? undefined : picker.selectedItems[0]) ?? (await search?.best());
    if (item?.value) {
      end(item.value);
    }
  });
  picker.onDidTriggerButton(async () => {
    await search?.best();
    options.showInView?.();
    cancel();
  });
  setOpen(cancel);
  picker.show();

  const choice = await ended;
  listener?.dispose();
  search?.cancel();
  if (cancelOpen === cancel) {
    setOpen(undefined);
  }
  try {
    // The pick stays until the editor is the right one, so that no key goes to a preview.
    await preview.end(choice);
  } finally {
    picker.dispose();
  }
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

  /** Asks again for the same text, and leaves the user's place in the list alone. */
  repeat(): void {
    const request = this.request.token;
    this.answer = this.answer.then(async (old) => {
      const items = await this.ask(this.text.trim(), request);
      if (request.isCancellationRequested || JSON.stringify(items) === JSON.stringify(old)) {
        return old;
      }
      const [active] = this.picker.activeItems;
      const hasMoved = active?.value && active.value !== old.find((item) => item.value)?.value;
      const shown = this.show(items);
      const same = shown.find((item) => item.label === active?.label && item.value?.uri === active.value?.uri);
      if (hasMoved && same) {
        this.picker.activeItems = [same];
      }
      return items;
    });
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
    const items = await this.ask(text, token);
    if (token.isCancellationRequested) {
      return [];
    }
    this.show(items);
    this.picker.busy = false;
    return items;
  }

  private async ask(text: string, token: vscode.CancellationToken): Promise<Choice<T>[]> {
    if (text === "" || token.isCancellationRequested) {
      return [];
    }
    return this.find(text, token).catch((error: unknown) => [note("error", messageOf(error))]);
  }

  private show(items: Choice<T>[]): Choice<T>[] {
    const shown = items.map((item) => ({ ...item, alwaysShow: true }));
    this.picker.items = shown;
    return shown;
  }
}
