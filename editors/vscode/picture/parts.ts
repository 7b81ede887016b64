// What the picture works out from the paths of a map's parts.

import { count, dotted } from "./dom";
import type { Area, CodeMap, Line, Part } from "./messages";

export function holds(folder: string, path: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}

/** A path as seen from a folder that holds it. The folder itself is "". */
export function within(folder: string, path: string): string {
  return path === folder ? "" : folder === "." ? path : path.slice(folder.length + 1);
}

export function parentOf(path: string): string {
  return path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : ".";
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The files that lie in a part, and in none below it. */
export function filesIn(part: Part, map: CodeMap, files: Line[]): Line[] {
  const below = map.parts.filter((other) => other !== part && holds(part.path, other.path));
  return files.filter(
    ({ path }) =>
      holds(part.path, path) && !below.some((other) => holds(other.path, path)) && !isAside(path, part, map),
  );
}

/** Whether a file is in a folder, such as that of the tests, which lies in a part but has none of its code. */
function isAside(path: string, part: Part, { aside }: CodeMap): boolean {
  const inside = within(part.path, path);
  const folder = inside.slice(0, inside.indexOf("/") + 1);
  const fromRoot = path.slice(0, path.length - inside.length) + folder;
  return (
    folder !== "" &&
    !part.contents.some((held) => held.startsWith(folder)) &&
    (part.more_contents === 0 || aside.some(({ paths }) => paths.some((other) => other.startsWith(fromRoot))))
  );
}

export function sizeOf({ is_file, files, bytes, languages }: Area, maxLanguages: number): string {
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return dotted(is_file ? size : count(files, "file"), languages.slice(0, maxLanguages).join(", "));
}

/**
 * Numbers the folders that hold several parts, the largest first, so that those parts
 * can share a colour. It looks below any folder that holds nearly all of them.
 * If there are none, all parts are one family.
 */
export function familiesOf(map: CodeMap): Map<Part, number> {
  const mostOfThem = 0.75;
  const familiesUnder = (top: string): Part[][] => {
    const inside = map.parts.filter(({ path }) => path !== top && holds(top, path));
    const byFolder = Map.groupBy(inside, ({ path }) => within(top, path).split("/")[0] ?? "");
    const sorted = [...byFolder].sort(([, a], [, b]) => b.length - a.length);
    const [name, largest = []] = sorted[0] ?? [];
    return name && largest.length > mostOfThem * map.parts.length
      ? familiesUnder(top === "." ? name : `${top}/${name}`)
      : sorted.map(([, parts]) => parts).filter((parts) => parts.length > 1);
  };
  const families = familiesUnder(map.path);
  return new Map(
    (families.length > 0 ? families : [map.parts]).flatMap((parts, i) => parts.map((part) => [part, i] as const)),
  );
}
