import * as vscode from "vscode";

interface Manifest {
  contributes: { configuration: { properties: Record<string, { scope: string }> }[] };
}

interface Settings {
  [key: string]: Settings | object | string | number | boolean;
}

/**
 * The `sextant` settings that the user has set, nested as in `.sextant.toml`.
 * Defaults are left out, or they would override the project's file.
 */
export function explicitSettings(extension: vscode.Extension<unknown>, folder?: vscode.Uri): Settings {
  const configuration = vscode.workspace.getConfiguration(undefined, folder);
  const sections = (extension.packageJSON as Manifest).contributes.configuration;
  const settings: Settings = {};
  for (const [key, { scope }] of sections.flatMap((section) => Object.entries(section.properties))) {
    if (key.startsWith("sextant.second_opinion.")) {
      continue; // the extension asks the model, and the server does not know these keys
    }
    const levels = configuration.inspect<Settings[string]>(key);
    const isSet = (levels?.workspaceFolderValue ?? levels?.workspaceValue ?? levels?.globalValue) !== undefined;
    // A workspace must not name a program or a folder, so it has no say in machine settings.
    const value = scope === "machine" ? levels?.globalValue : configuration.get<Settings[string]>(key);
    if (isSet && value !== undefined) {
      assign(settings, key.split(".").slice(1), value);
    }
  }
  return settings;
}

function assign(settings: Settings, [name = "", ...rest]: string[], value: Settings[string]): void {
  if (rest.length === 0) {
    settings[name] = value;
  } else {
    assign((settings[name] ??= {}) as Settings, rest, value);
  }
}

/** The settings in which a workspace has no say, since they run a program or send something away. */
interface OwnSettings {
  "server.path": string;
  "second_opinion.automatic": boolean;
  "second_opinion.model": string;
}

export function ownSetting<Key extends keyof OwnSettings>(key: Key): OwnSettings[Key] | undefined {
  return vscode.workspace.getConfiguration("sextant").inspect<OwnSettings[Key]>(key)?.globalValue;
}

export function serverPath(): string {
  return ownSetting("server.path")?.trim() ?? "";
}
