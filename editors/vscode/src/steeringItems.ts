// How "Not this" and "More like this" look, and what is in force.

import { posix } from "node:path";
import * as vscode from "vscode";
import type { Inquiry, Steer } from "./inquiry";
import type { Button, Choice } from "./pick";
import type { Place, RankedFile, Steering } from "./protocol";
import { escapeIcons, folderOf, fullPath, sentence } from "./text";
import { parentOf, type Row } from "./tree";

const looks = {
  exclude: { title: "Not this", prefix: "Not", icon: new vscode.ThemeIcon("circle-slash") },
  like: { title: "More like this", prefix: "Like", icon: new vscode.ThemeIcon("thumbsup") },
};

const undoIcon = new vscode.ThemeIcon("discard");

/** One thing that is in force. Only what was read from the goal's own words has no steer. */
interface Entry {
  label: string;
  description: string;
  tooltip: string;
  iconPath: vscode.ThemeIcon;
  steer?: Steer;
}

function entriesOf({ steers, result }: Inquiry): Entry[] {
  // A JSON plan may use the key for its own ends.
  const all = (Array.isArray(result.steering) ? result.steering : []) as (Partial<Steering> | null)[];
  const described = all.filter((entry): entry is Steering => typeof entry?.description === "string");
  const own = steers.map((steer) => {
    const { kind, file } = steer;
    const label = `${looks[kind].prefix} ${posix.basename(file.path)}`;
    const known = described.find((entry) => entry.kind === kind && [file.path, fullPath(file)].includes(entry.value));
    const tooltip = known ? sentence(known.description) : label;
    return { label, description: folderOf(fullPath(file)), tooltip, iconPath: looks[kind].icon, steer };
  });
  const written = described
    .filter((entry) => entry.from_goal)
    .map(({ kind, value, description }) => {
      const { prefix, icon } = looks[kind === "like" ? "like" : "exclude"];
      return {
        label: `${prefix} ${value}`,
        description: "as the goal says",
        tooltip: sentence(description),
        iconPath: icon,
      };
    });
  return [...own, ...written];
}

export function steeringButtons(inquiry: Inquiry, file: RankedFile): Button[] {
  return (["like", "exclude"] as const).map((kind) => ({
    iconPath: looks[kind].icon,
    tooltip: looks[kind].title,
    run: () => void inquiry.steer(kind, file),
  }));
}

export function steeringChoices(inquiry: Inquiry): Choice<Place>[] {
  return entriesOf(inquiry).map(({ label, description, iconPath, steer }) => {
    const run = () => void inquiry.undo(steer);
    const undo = steer && { run, buttons: [{ iconPath: undoIcon, tooltip: "Undo", run }] };
    return { label: escapeIcons(label), description: escapeIcons(description), iconPath, alwaysShow: true, ...undo };
  });
}

export function steeringActions(inquiry: Inquiry, file: RankedFile): Row["actions"] {
  return { moreLikeThis: () => inquiry.steer("like", file), notThis: () => inquiry.steer("exclude", file) };
}

/** One row that holds what is in force, if anything is. */
export function steeringRows(inquiry: Inquiry): Row[] {
  const rows = entriesOf(inquiry).map(({ steer, ...look }): Row => ({
    ...look,
    actions: steer && { undo: () => inquiry.undo(steer) },
  }));
  const group = { id: `${inquiry.id} in force`, label: "In force", iconPath: new vscode.ThemeIcon("filter") };
  return rows.length > 0 ? [{ ...group, description: String(rows.length), ...parentOf(rows, true) }] : [];
}
