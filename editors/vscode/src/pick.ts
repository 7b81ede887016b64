// The one quick pick behind goals and nodes: it previews the active item, and
// may ask the server again as the user types.

import * as vscode from "vscode";
import { Preview } from "./preview";
import type { Place } from "./protocol";
import { escapeIcons, messageOf } from "./text";

export interface Choice<T extends Place> extends vscode.QuickPickItem {
  /** Separators and messages have none. */
  value?: T;
  buttons?: Button[];
  /** What Enter does on a row that has no value. The pick stays open. */
  run?: () => void;
}

export interface Button extends vscode.QuickInputButton {
  run: () => void;
}

/** A later answer to the same question. */
export interface Update<T extends Place> {
  items: Choice<T>[];
  /** Keeps the pick open while a dialog, such as one that asks for consent, may take the focus. */
  staysOpen: boolean;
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
  /** Replaces the items, and leaves the user on the same place. */
  updates?: vscode.Event<Update<T>>;
  /** For the title. They never change, since VS Code reports a click by its place in the row. */
  buttons?: Button[];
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

export function separator(label: string): Choice<never> {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}

/** A row that says something and cannot be chosen. */
export function note(icon: string, message: string): Choice<never> {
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
  const viewButton = { iconPath: new vscode.ThemeIcon("list-tree"), tooltip: "Show in Side View" };
  picker.buttons = [...(options.buttons ?? []), ...(options.showInView ? [viewButton] : [])];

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

  const listeners = [
    options.changes?.(() => search?.repeat()),
    options.updates?.(({ items, staysOpen }) => {
      picker.ignoreFocusOut = staysOpen;
      if (search) {
        search.update(items);
      } else {
        replaceItems(picker, items);
      }
    }),
  ];

  const { promise: ended, resolve: end } = Promise.withResolvers<T | undefined>();
  const cancel = () => end(undefined);
  let wantsView = false as boolean;
  picker.onDidHide(cancel);
  picker.onDidAccept(async () => {
    // Enter straight after typing means the best answer to the whole text, not to an earlier part.
    const item = (picker.busy ? undefined : picker.selectedItems[0]) ?? (await search?.best());
    if (item?.value) {
      end(item.value);
    } else {
      item?.run?.();
    }
  });
  picker.onDidTriggerItemButton(({ button }) => (button as Button).run());
  picker.onDidTriggerButton(async (button) => {
    const answered = !search || (await search.best());
    if (button === viewButton) {
      wantsView = true;
      cancel();
    } else if (answered) {
      (button as Button).run();
    }
  });
  setOpen(cancel);
  picker.show();

  const choice = await ended;
  listeners.forEach((listener) => void listener?.dispose());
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
  if (wantsView) {
    options.showInView?.();
  }
  return choice;
}

/** Shows other items. The active place stays active wherever it has moved, if it is still listed. */
function replaceItems<T extends Place>(picker: vscode.QuickPick<Choice<T>>, items: Choice<T>[]): void {
  const [active] = picker.activeItems;
  const same =
    active?.value && items.find((item) => item.label === active.label && item.value?.uri === active.value?.uri);
  picker.items = items;
  if (same) {
    picker.activeItems = [same];
  }
}

function alwaysShown<T extends Place>(items: Choice<T>[]): Choice<T>[] {
  return items.map((item) => ({ ...item, alwaysShow: true }));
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
      if (hasMoved) {
        replaceItems(this.picker, alwaysShown(items));
      } else {
        this.picker.items = alwaysShown(items);
      }
      return items;
    });
  }

  /** Takes a later answer to the same text. While another text is searched for, it is out of date. */
  update(items: Choice<T>[]): void {
    if (!this.picker.busy && this.text.trim() !== "") {
      this.answer = this.answer.then(() => items);
      replaceItems(this.picker, alwaysShown(items));
    }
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
    this.picker.items = alwaysShown(items);
    this.picker.busy = false;
    return items;
  }

  private async ask(text: string, token: vscode.CancellationToken): Promise<Choice<T>[]> {
    if (text === "" || token.isCancellationRequested) {
      return [];
    }
    return this.find(text, token).catch((error: unknown) => [note("error", messageOf(error))]);
  }
}
