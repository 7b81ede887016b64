import * as vscode from "vscode";
import type { Place } from "./protocol";

interface Icon {
  iconPath: vscode.ThemeIcon;
  resourceUri?: vscode.Uri;
}

/** The icon that the user's theme gives a file. */
export function fileIcon(file: Place): Icon {
  return { iconPath: vscode.ThemeIcon.File, resourceUri: vscode.Uri.parse(file.uri) };
}

/** Stands in for a file's icon when the file is only a best effort. */
export const doubtIcon: Icon = {
  iconPath: new vscode.ThemeIcon("question", new vscode.ThemeColor("list.warningForeground")),
};

const symbolIcons: Record<string, string> = {
  class: "symbol-class",
  constant: "symbol-constant",
  constructor: "symbol-constructor",
  enum: "symbol-enum",
  interface: "symbol-interface",
  method: "symbol-method",
  section: "symbol-string",
  struct: "symbol-struct",
  trait: "symbol-interface",
  variable: "symbol-variable",
  // The prefixes of ids, for the other kinds.
  cls: "symbol-class",
  fn: "symbol-function",
  var: "symbol-variable",
};

/** The icon that the outline gives a definition. */
export function symbolIcon({ id, kind = "" }: { id: string; kind?: string }): Icon {
  const prefix = id.slice(0, id.indexOf(":"));
  return { iconPath: new vscode.ThemeIcon(symbolIcons[kind] ?? symbolIcons[prefix] ?? "symbol-string") };
}
