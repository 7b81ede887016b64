// Chooses which uses are drawn, and the row of each part. A part stands above those that it uses.

import type { Part } from "./messages";

export interface Arrow {
  from: Part;
  to: Part;
  /** How many files of `from` use `to`. */
  files: number;
  /** Set if `to` uses `from` as well, though less. */
  mutual: boolean;
}

/** The uses among some parts, the strongest first. */
export function arrowsOf(parts: Part[]): Arrow[] {
  const all = parts.flatMap((from) =>
    from.uses.flatMap(({ path, files }) => {
      const to = parts.find((part) => part.path === path);
      return to && to !== from ? [{ from, to, files, mutual: false }] : [];
    }),
  );
  // Among files every use is as strong. Then those come first that lead to what more parts rest on.
  const users = (part: Part) => all.filter(({ to }) => to === part).length;
  const descent = ({ from, to }: Arrow) => users(to) - users(from);
  const kept: Arrow[] = [];
  for (const arrow of all.toSorted((a, b) => b.files - a.files || descent(b) - descent(a))) {
    const opposite = kept.find(({ from, to }) => from === arrow.to && to === arrow.from);
    if (opposite) {
      opposite.mutual = true;
    } else {
      kept.push(arrow);
    }
  }
  return kept;
}

/**
 * All arrows at once would be a thicket. So each part keeps its strongest, and one that has
 * none is joined by the strongest that leads to it. Further ones are added while they are
 * few, and fit in the rows that there is room for. None closes a cycle, so all point down.
 */
export function mainArrows(strongestFirst: Arrow[], room: { columns: number; rows: number }): Arrow[] {
  const main: Arrow[] = [];
  const leads = (from: Part, to: Part): boolean =>
    from === to || main.some((arrow) => arrow.from === from && leads(arrow.to, to));
  const addWhere = (isWanted: (arrow: Arrow) => boolean) => {
    for (const arrow of strongestFirst) {
      if (!main.includes(arrow) && !leads(arrow.to, arrow.from) && isWanted(arrow)) {
        main.push(arrow);
      }
    }
  };
  // That a part uses what nearly all parts use says little, so any other arrow goes first.
  const hub = hubOf(strongestFirst);
  const isFirst = ({ from }: Arrow) => !main.some((arrow) => arrow.from === from);
  addWhere((arrow) => isFirst(arrow) && arrow.to !== hub);
  addWhere(isFirst);
  addWhere(({ to }) => !main.some((arrow) => arrow.from === to || arrow.to === to));

  const rows = rowsOf(main, room.columns);
  const [maxRows, maxArrows] = [Math.max(rows.length, room.rows), Math.max(10, 1.25 * rows.flat().length)];
  addWhere(
    (arrow) => main.length < maxArrows && arrow.to !== hub && rowsOf([...main, arrow], room.columns).length <= maxRows,
  );
  return main;
}

/** The part that the most others use, if those are more than a few, and over half of all that use any. */
function hubOf(arrows: Arrow[]): Part | undefined {
  const [most = []] = [...Map.groupBy(arrows, ({ to }) => to).values()].sort((a, b) => b.length - a.length);
  return most.length > Math.max(4, new Set(arrows.map(({ from }) => from)).size / 2) ? most[0]?.to : undefined;
}

/** The parts that some arrows touch, row by row from the top. The arrows must have no cycle. */
export function rowsOf(arrows: Arrow[], columns: number): Part[][] {
  const usersOf = (part: Part) => arrows.filter(({ to }) => to === part).map(({ from }) => from);
  const chainAbove = (part: Part): number => Math.max(0, ...usersOf(part).map((user) => 1 + chainAbove(user)));
  // Rows are filled from the bottom. A part with a long chain of users goes first, since they all wait for it.
  let waiting = [...new Set(arrows.flatMap(({ from, to }) => [from, to]))].sort(
    (a, b) => chainAbove(b) - chainAbove(a) || a.path.localeCompare(b.path),
  );
  const rows: Part[][] = [];
  while (waiting.length > 0) {
    const isReady = (part: Part) => !arrows.some(({ from, to }) => from === part && waiting.includes(to));
    const row = waiting.filter(isReady).slice(0, columns);
    waiting = waiting.filter((part) => !row.includes(part));
    rows.unshift(row);
  }
  return rows;
}
