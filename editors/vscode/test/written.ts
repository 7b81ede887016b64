import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { clipboard, code, escape, open, press, shop, showInView, typeGoal } from "./shop";
import { expectText } from "./workbench";

/** Goals and plans that are written in the workspace, and how their results are labelled. */
export function writtenTests(): void {
  it("reads a goal in a template whole, and labels a result in one", async () => {
    await open("forum/views/later.html.erb");
    const lenses = code.page.locator(".codelens-decoration a:visible");
    for (const [i, goal] of ["sum the basket prices before tax", "parse the scopes of a header"].entries()) {
      await lenses.nth(i).click();
      await expectText(code.picker.locator(".quick-input-title"), new RegExp(`^${goal}$`));
      await escape();
    }
    await typeGoal("show the karma earned");
    await expectText(code.pickerRows.first(), /^profile\.html\.erb.* · Karma history/);
    await code.type("Resolve Files for Goal", "document moderation and the wiki");
    await expectText(code.pickerRows.first().locator(".label-description").first(), /forum · Moderation$/);
  });

  it("does not take the next goal for one that is deleted", async () => {
    writeFileSync(join(shop, "later.py"), "# TODO: round the ledger balance\n# TODO: sum the basket prices\n");
    await open("later.py");
    await code.lens("Resolve files for this goal").click();
    await showInView();
    await open("later.py");
    await press("Control+Shift+K");
    await expectText(code.editorText, /^# TODO: sum/);
    await code.clickViewAction("Goal", "Refresh");
    await expectText(code.notifications, /"round the ledger balance" is no longer an open goal in later\.py/);
    rmSync(join(shop, "later.py"));
  });

  it("resolves a JSON plan to other files, copies its open steps, and says when it is deleted", async () => {
    const steps = [
      { title: "Sum the basket prices", done: true },
      "Reject an expired OAuth token",
      "Frobnicate the zorblax",
    ];
    writeFileSync(join(shop, "plan.json"), JSON.stringify({ goal: "Total the basket", subgoals: steps }));
    await open("plan.json");
    await code.run("Sextant: Resolve Plan");
    const rows = code.viewRows("Goal");
    await expectText(
      rows,
      /^(?![^]*plan\.json)Sum the basket.*\nReject.*\noauth\.py[^]*\nFrobnicate the zorblax ?best effort/,
    );
    await code.expectViewFocus("Goal");
    await code.clickViewAction("Goal", "Copy Context");
    await expectText(code.notifications, /Copied/);
    assert.match(
      await clipboard(),
      /^# Context for `Total the basket`\n\n## Best matches\n\n### `auth\/oauth\.py` \(step 2/,
    );

    await code.reset();
    rmSync(join(shop, "plan.json"));
    await code.clickViewAction("Goal", "Refresh");
    await expectText(
      code.notifications.locator(".notification-list-item-message"),
      /^plan\.json has been deleted or moved\.$/,
    );
  });
}
