// Goals, file names and commit messages are the user's text. VS Code reads
// markup in most places that show text, and each needs its own escape.

import { posix } from "node:path";
import * as vscode from "vscode";

/** For quick picks and the status bar, which draw `$(name)` as an icon. */
export function escapeIcons(text: string): string {
  return oneLine(text).replace(/\$\([\w-]+(~\w+)?\)/g, "\\$&");
}

/** For Markdown. Unlike `appendText`, it keeps spaces that a line may break at. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

/** For notifications and prompts, where `[label](command:id)` is a live link. */
export function escapeLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

/** The first line of a goal, cut to fit a title. */
export function titleOf(goal: string): string {
  const line = goal.trim().split(/[\r\n]/, 1)[0] ?? "";
  return line.replace(/^(.{79}).{2,}$/u, "$1…");
}

/** The server words its warnings to follow a prefix; here they stand alone. */
export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}

export function sentences(clauses: string[]): string {
  return clauses.map(sentence).join(" ");
}

/** A path that starts with its workspace folder, if there are several. */
export function fullPath({ folder, path }: { folder?: string; path: string }): string {
  return folder ? `${folder}/${path}` : path;
}

/** A qualified name's own part and its owner. A narrow view cuts the end off, so the own part goes first. */
export function splitName(qualified: string): { name: string; owner: string } {
  const [, owner = "", name = qualified] = /^([^\s"'/]+)(?:\.|::)([^\s.:]+)$/.exec(qualified) ?? [];
  return { name, owner };
}

/** The folder of a workspace path; empty at the root. */
export function folderOf(path: string): string {
  return path.includes("/") ? posix.dirname(path) : "";
}

/** Joins the parts that are there. */
export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString(vscode.env.language)} ${noun}${n === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function inform(message: string): void {
  void vscode.window.showInformationMessage(escapeLinks(message));
}
