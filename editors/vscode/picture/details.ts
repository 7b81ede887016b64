// The text beside the picture: about the selected part, or else about the whole map.

import { button, count, dotted, element } from "./dom";
import type { Area, CodeMap, Definition, Line, Marks, Part } from "./messages";
import { filesIn, holds, nameOf, parentOf, sizeOf, within } from "./parts";

export interface Actions {
  zoom(path: string): void;
  open(line: Line): void;
  /** Goes to a part of this map, or else to the map of that path. */
  visit(path: string): void;
  showOverview(): void;
}

const roleNames: Record<string, string | undefined> = {
  test: "Tests",
  doc: "Documents",
  generated: "Generated",
  vendored: "Vendored",
};

function section(title: string, rows: HTMLElement[], more = 0): HTMLElement[] {
  const rest = more > 0 ? [element("p", "note", `and ${more.toLocaleString()} more`)] : [];
  return rows.length > 0 ? [element("h3", "", title), ...rows, ...rest] : [];
}

function row(name: string, note: string, run: () => void, tooltip = name): HTMLElement {
  const made = button("row", run, element("span", "name", name), element("span", "note", note));
  made.title = tooltip;
  return made;
}

function purposeOf({ purpose }: Area, actions: Actions): HTMLElement[] {
  if (!purpose) {
    return [];
  }
  const source = button("source", () => actions.open(purpose), nameOf(purpose.path));
  return [element("blockquote", "", `${purpose.text} `, source)];
}

function markedSections(marks: Marks, keep: (files: Line[]) => Line[], actions: Actions): HTMLElement[] {
  const maxRows = 8;
  const listed = (title: string, kind: string, files: Line[]) => {
    const rows = files
      .slice(0, maxRows)
      .map((file) => row(nameOf(file.path), folderNote(file), () => actions.open(file), file.path));
    const made = section(title, rows, files.length - rows.length);
    made[0]?.classList.add(kind);
    return made;
  };
  return [...listed("For the goal", "goal", keep(marks.goal)), ...listed("Changed", "change", keep(marks.change))];
}

function folderNote({ path }: Line): string {
  return path.includes("/") ? parentOf(path) : "";
}

function definitionRow(definition: Definition, actions: Actions, usedBy: string[] = []): HTMLElement {
  const { name, kind, users, path, line } = definition;
  const note = dotted(kind, users > 0 && count(users, "user"), usedBy.map(nameOf).join(", "));
  return row(name, note, () => actions.open(definition), `${path}:${line}`);
}

export function overview(map: CodeMap, marks: Marks, actions: Actions): HTMLElement[] {
  const entryPoints = map.entry_points.map((entry) =>
    row(
      entry.name,
      dotted(entry.kind, entry.path),
      () => actions.open(entry),
      `${entry.path}:${entry.line} (${entry.why})`,
    ),
  );
  const routes = map.routes.map((group) =>
    row(
      group.prefix,
      dotted(count(group.count, "route"), group.methods.join(" ")),
      () => actions.open(group),
      group.path,
    ),
  );
  const aside = map.aside.map(({ role, files }) =>
    element(
      "p",
      "row",
      element("span", "name", roleNames[role] ?? "Other"),
      element("span", "note", count(files, "file")),
    ),
  );
  return [
    ...purposeOf(map, actions),
    ...markedSections(marks, (files) => files.filter(({ path }) => holds(map.path, path)), actions),
    ...section("Entry points", entryPoints, map.omitted.entry_points),
    ...section("Routes", routes, map.omitted.routes),
    ...section("Not drawn", aside),
    ...map.warnings.map((warning) =>
      element("p", "note warning", `${warning.charAt(0).toUpperCase()}${warning.slice(1)}.`),
    ),
  ];
}

export function detailsOf(part: Part, map: CodeMap, marks: Marks, actions: Actions): HTMLElement[] {
  const shown = (path: string) => (path === "." ? "./" : (holds(map.path, path) && within(map.path, path)) || path);
  const useRow = (path: string, files: number) =>
    row(shown(path), count(files, "file"), () => actions.visit(path), path);
  const users = map.parts
    .flatMap(({ path, uses }) => uses.filter((use) => use.path === part.path).map(({ files }) => ({ path, files })))
    .sort((a, b) => b.files - a.files);
  const contents = part.contents.map((name) => {
    const path = `${part.path === "." ? "" : `${part.path}/`}${name.replace(/\/$/, "")}`;
    return row(name, "", () => (name.endsWith("/") ? actions.zoom(path) : actions.open({ path, line: 1 })));
  });
  const history = map.commits > 0 && `Changed in ${part.commits} of the last ${count(map.commits, "commit")}.`;
  // The budget keeps only the strongest uses of each part, so neither list may claim to be whole.
  const [usesTitle, usersTitle] = map.omitted.uses ? ["Uses most", "Among its users"] : ["Uses", "Used by"];
  return [
    button("action", () => actions.showOverview(), "‹ Overview"),
    element("h2", "", shown(part.path)),
    element("p", "note", sizeOf(part, 3)),
    element("p", "note", part.rest && "The files that the parts below it leave. ", history),
    ...purposeOf(part, actions),
    ...(part.is_file ? [row("Show its outline", "", () => actions.zoom(part.path))] : []),
    ...markedSections(marks, (files) => filesIn(part, map, files), actions),
    ...section(
      "Most used names",
      part.definitions.map((definition) => definitionRow(definition, actions)),
    ),
    ...section(
      usesTitle,
      part.uses.map(({ path, files }) => useRow(path, files)),
    ),
    ...section(
      usersTitle,
      users.map(({ path, files }) => useRow(path, files)),
    ),
    ...section("Holds", contents, part.more_contents),
  ];
}

/** What stands in for the picture in the map of a file. */
export function outlineOf(map: CodeMap, actions: Actions): HTMLElement {
  const rows = map.outline.map((item) => {
    const made = definitionRow(item, actions, item.used_by);
    made.style.paddingLeft = `${0.5 + 1.5 * item.depth}em`;
    return made;
  });
  const open = row("Open the file", "", () => actions.open({ path: map.path, line: 1 }));
  return element("div", "outline", open, ...section("Outline", rows, map.omitted.outline));
}
