// The script of the map's panel. It draws what the extension sends, and tells it where the user wants to go.

import { type Actions, detailsOf, outlineOf, overview } from "./details";
import { Diagram } from "./diagram";
import { button, dotted, element } from "./dom";
import { columnsIn, layOut, type Size } from "./layout";
import type { CodeMap, FromPicture, Line, Marks, Part, ToPicture } from "./messages";
import { holds, parentOf, sizeOf } from "./parts";

declare function acquireVsCodeApi(): { postMessage(message: FromPicture): void };

/** The room around the picture, in pixels. The style sheet has the same. */
const margin = 16;

class Page implements Actions {
  private readonly extension = acquireVsCodeApi();
  private readonly trail = element("nav", "trail");
  private readonly summary = element("span", "note");
  private readonly failure = element("p", "failure");
  private readonly stage = element("main", "");
  private readonly details = element("aside", "");
  private readonly legend = element("footer", "note");

  private map: CodeMap | undefined;
  private root = "";
  private marks: Marks = { title: "", goal: [], change: [] };
  private diagram: Diagram | undefined;
  private selected: Part | undefined;
  /** How many boxes fitted in a row when the diagram was laid out. */
  private columns = 0;

  constructor() {
    const refresh = button("action", () => this.zoom(this.map?.path ?? "."), "Refresh");
    document.body.append(
      element("header", "", this.trail, this.summary, refresh, this.failure),
      this.stage,
      this.details,
      this.legend,
    );
    this.trail.ariaLabel = "Path";
    this.failure.role = "alert";
    this.stage.tabIndex = -1;
    this.stage.addEventListener("click", ({ target }) => {
      if (target instanceof Element && !target.closest("button")) {
        this.select(undefined);
      }
    });
    window.addEventListener("message", ({ data }: MessageEvent<ToPicture>) => this.receive(data));
    window.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.press(event.key)) {
        event.preventDefault();
      }
    });
    new ResizeObserver(() => this.resize()).observe(this.stage);
    this.extension.postMessage({ type: "ready" });
  }

  zoom(path: string): void {
    this.extension.postMessage(this.map ? { type: "zoom", path } : { type: "ready" });
  }

  open({ path, line }: Line): void {
    this.extension.postMessage({ type: "open", path, line });
  }

  visit(path: string): void {
    const part = this.map?.parts.find((other) => other.path === path);
    if (part) {
      this.diagram?.focus(part);
    } else {
      this.zoom(path);
    }
  }

  select(part: Part | undefined): void {
    if (part !== this.selected) {
      this.selected = part;
      this.describe();
      this.details.scrollTop = 0;
    }
  }

  showOverview(): void {
    this.select(undefined);
    (this.details.querySelector("button") ?? this.stage).focus();
  }

  /** What a map's own folder holds directly has no map of its own, so its details list it. */
  enter(part: Part): void {
    if (part.is_file) {
      this.open({ path: part.path, line: 1 });
    } else if (part.path !== this.map?.path) {
      this.zoom(part.path);
    } else {
      this.select(part);
      this.details.querySelector<HTMLElement>("button.row")?.focus();
    }
  }

  private receive(message: ToPicture): void {
    if (message.type === "marks") {
      const isNew = JSON.stringify(message.marks) !== JSON.stringify(this.marks);
      this.marks = message.marks;
      if (isNew) {
        this.describe();
      }
      return;
    }
    document.body.ariaBusy = String(message.type === "busy");
    this.failure.textContent = message.type === "failure" ? message.message : "";
    if (message.type === "map") {
      const before = this.map?.path;
      [this.map, this.root, this.selected] = [message.map, message.root, undefined];
      // After zooming out, the focus is on the part that was left.
      void this.draw(before === message.map.path ? undefined : before);
    }
  }

  /** Returns whether the key meant something here. */
  private press(key: string): boolean {
    const { map } = this;
    const list = document.activeElement?.closest("aside, .outline");
    if (key === "Backspace" && map && map.path !== ".") {
      this.zoom(parentOf(map.path));
    } else if (key === "Escape" && list) {
      this.diagram?.focus(this.selected);
    } else if (key === "Escape") {
      this.showOverview();
    } else if (list && (key === "ArrowDown" || key === "ArrowUp")) {
      const rows = [...list.querySelectorAll("button")];
      rows[rows.indexOf(document.activeElement as HTMLButtonElement) + (key === "ArrowDown" ? 1 : -1)]?.focus();
    } else {
      return this.diagram?.move(key) ?? false;
    }
    return true;
  }

  private get room(): Size {
    return { width: this.stage.clientWidth - 2 * margin, height: this.stage.clientHeight - 2 * margin };
  }

  private resize(): void {
    const { width } = this.room;
    if (width <= 0) {
      return; // the panel is hidden
    }
    this.diagram?.fit(this.room);
    if (this.diagram && columnsIn(width) !== this.columns) {
      void this.draw(this.selected?.path);
    }
  }

  private async draw(focusPath: string | undefined): Promise<void> {
    const { map, root } = this;
    if (!map) {
      return;
    }
    this.columns = columnsIn(this.room.width);
    const layout = map.parts.length > 0 ? await layOut(map.parts, this.room) : undefined;
    if (map !== this.map) {
      return;
    }
    const hadFocus = document.hasFocus();
    this.diagram = layout && new Diagram(map, root, layout, this);
    const empty = element("p", "note empty", "There is no source code here.");
    this.stage.replaceChildren(this.diagram?.element ?? (map.is_file ? outlineOf(map, this) : empty));
    this.stage.scrollTo(0, 0);
    this.diagram?.fit(this.room);
    this.drawTrail(map);
    this.describe();
    if (hadFocus) {
      (map.is_file ? this.stage.querySelector("button") : this.stage)?.focus();
      const left = map.parts.findLast(
        ({ path }) => focusPath !== map.path && focusPath && holds(map.path, focusPath) && holds(path, focusPath),
      );
      if (left) {
        this.diagram?.focus(left);
      }
    }
  }

  private drawTrail(map: CodeMap): void {
    const names = map.path === "." ? [] : map.path.split("/");
    const steps = [this.root, ...names].map((name, i) =>
      i < names.length
        ? button("step", () => this.zoom(names.slice(0, i).join("/") || "."), name)
        : element("h1", "", name),
    );
    this.trail.replaceChildren(...steps);
    const hidden = map.omitted.parts ?? 0;
    this.summary.textContent = dotted(sizeOf(map, 4), hidden > 0 && `${hidden} more parts are not drawn`);
  }

  /** Draws what depends on the selection and on the marks. */
  private describe(): void {
    const { map, selected, marks } = this;
    if (!map) {
      return;
    }
    this.diagram?.highlight(selected);
    this.diagram?.mark(marks);
    this.details.replaceChildren(...(selected ? detailsOf(selected, map, marks, this) : overview(map, marks, this)));
    const key = (kind: string, text: string) => element("span", `key ${kind}`, text);
    this.legend.replaceChildren(
      ...(this.diagram ? [key("uses", "main uses")] : []),
      ...(this.diagram && map.commits > 0 ? [key("commits", "recent commits")] : []),
      ...(marks.goal.length > 0 ? [key("goal", marks.title || "the plan")] : []),
      element("span", "keys", "Arrows move · Enter zooms or opens · Backspace zooms out"),
    );
  }
}

new Page();
