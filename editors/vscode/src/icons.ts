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

/** Stands in for the icon of a file that is below the threshold. */
export const runnerUpIcon: Icon = {
  iconPath: new vscode.ThemeIcon("circle-small", new vscode.ThemeColor("descriptionForeground")),
};

/** Stands in for the icon of a file that a language model chose. */
export const modelIcon: Icon = { iconPath: new vscode.ThemeIcon("sparkle") };

/** VS Code's name for a kind of definition, or else for the prefix of its id. */
const symbolKinds: Record<string, string> = {
  constant: "constant",
  constructor: "constructor",
  enum: "enum",
  "enum member": "enum-member",
  field: "field",
  interface: "interface",
  method: "method",
  property: "property",
  struct: "struct",
  trait: "interface",
  "cls:": "class",
  "fn:": "function",
  "var:": "variable",
};

/** The colours that a theme names otherwise than their icons. */
const colorNames: Record<string, string> = { enum: "enumerator", "enum-member": "enumeratorMember" };

/** The icon that the outline gives a definition. */
export function symbolIcon({ id, kind = "" }: { id: string; kind?: string }): Icon {
  const name = symbolKinds[kind] ?? symbolKinds[id.slice(0, id.indexOf(":") + 1)] ?? "string";
  const color = new vscode.ThemeColor(`symbolIcon.${colorNames[name] ?? name}Foreground`);
  return { iconPath: new vscode.ThemeIcon(`symbol-${name}`, color) };
}
