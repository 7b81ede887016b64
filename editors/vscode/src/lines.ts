// Finds where a line of one text is in a later version.

import { diffArrays } from "diff";

/** Comparing costs the square of the lines that differ. Beyond this many, a line is looked for by its text. */
const maxChangedLines = 2000;

/** Lines count from 0. A line that was rewritten is taken to be as far from that side of the rewritten part. */
export function followLine(line: number, before: string[], after: string[], side: "start" | "end"): number {
  if (before === after) {
    return line;
  }
  const text = before[line]?.trim();
  const added: number[] = [];
  let [old, now] = [0, 0];
  let replacement: number | undefined;
  const changes = changesBetween(before, after);
  for (const [i, change] of changes.entries()) {
    if (change.added) {
      added.push(...Array.from({ length: change.count }, (_, n) => now + n));
    } else if (old <= line && line < old + change.count) {
      if (!change.removed) {
        return now + line - old;
      }
      const inItsPlace = changes[i + 1]?.added ? (changes[i + 1]?.count ?? 0) : 0;
      const offset = side === "start" ? line - old : inItsPlace - (old + change.count - line);
      replacement = now + Math.max(0, Math.min(offset, inItsPlace - 1));
    }
    old += change.added ? 0 : change.count;
    now += change.removed ? 0 : change.count;
  }
  // A line that was cut and pasted is among the added ones.
  const near = replacement ?? line;
  const moved = added.filter((n) => text && after[n]?.trim() === text);
  return moved.sort((a, b) => Math.abs(a - near) - Math.abs(b - near))[0] ?? Math.min(near, after.length - 1);
}

/** Whether some lines were removed, with nothing in their place and no copy elsewhere. */
export function areDeleted(first: number, last: number, before: string[], after: string[]): boolean {
  const changes = changesBetween(before, after);
  const isMoved = after[followLine(first, before, after, "start")]?.trim() === before[first]?.trim();
  let old = 0;
  for (const [i, change] of changes.entries()) {
    if (change.removed && old <= first && last < old + change.count) {
      return !changes[i + 1]?.added && !isMoved;
    }
    old += change.added ? 0 : change.count;
  }
  return false;
}

interface Change {
  count: number;
  added: boolean;
  removed: boolean;
}

/** The last comparison of each old text, since many marks share one. */
const comparisons = new WeakMap<string[], { after: string[]; changes: Change[] }>();

function changesBetween(before: string[], after: string[]): Change[] {
  let known = comparisons.get(before);
  if (known?.after !== after) {
    const trimmed = (lines: string[]) => lines.map((line) => line.trim());
    const changes = diffArrays(trimmed(before), trimmed(after), { maxEditLength: maxChangedLines }) ?? [
      { count: after.length, added: true, removed: false },
    ];
    comparisons.set(before, (known = { after, changes }));
  }
  return known.changes;
}
