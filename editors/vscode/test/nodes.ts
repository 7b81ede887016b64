import { it } from "node:test";
import { accept, code, open, press } from "./shop";
import { expectText } from "./workbench";

export function nodeTests(): void {
  it("goes to the source rather than the test: by name, by lens and by definition", async () => {
    await code.run("Sextant: Go to Node (prefer source)");
    await code.type("Go to Node (prefer source)", "PayoutService");
    await accept();
    await code.expectCursor("billing/payouts.py", 4);

    await open("tests/test_payouts.py");
    await code.lens("Go to node (prefer source): PayoutService").click();
    await code.expectCursor("billing/payouts.py", 4);

    await open("PLAN.md", 6, 24);
    await press("F12");
    await code.expectCursor("billing/payouts.py", 4);
  });

  it("reads a name in text with its marks, and without those of Markdown", async () => {
    for (const [path, line, column, target, targetLine] of [
      ["NOTES.md", 3, 29, "member.rb", 14],
      ["NOTES.md", 4, 9, "Repos.php", 8],
      ["models/comment.rb", 2, 43, "member.rb", 10],
      ["views/profile.html.erb", 1, 18, "member.rb", 10],
    ] as const) {
      await open(`forum/${path}`, line, column);
      await press("F12");
      await code.expectCursor(target, targetLine);
    }
  });

  it("goes to the node at the cursor as it does to the definition, and counts only equal matches", async () => {
    for (const [path, line, column, name, target, targetLine] of [
      ["models/comment.rb", 5, 16, "can_invite?", "member.rb", 6],
      ["repos/Repos.php", 19, 28, "destroy", "Repos.php", 10],
    ] as const) {
      await open(`forum/${path}`, line, column);
      await press("F9");
      await code.expectInput(name);
      await accept();
      await code.expectCursor(target, targetLine);
    }
    await press("F9");
    await code.type("Go to Node (prefer source)", "postage");
    await accept();
    await expectText(code.page.locator(".statusbar"), /The best of 2 equal matches/);
  });

  it("shows the text of a message's key, and goes to it", async () => {
    await open("web/banner.js", 1, 36);
    await code.run("Show or Focus Hover");
    await expectText(code.hover, /“Back on Monday”/);
    await press("Escape");
    await press("F12");
    await code.expectCursor("web/locales/en.json", 3);
  });

  it("lets the user choose a node, source first", async () => {
    await open("PLAN.md", 6, 24);
    await code.run("Sextant: Go to Node (choose)");
    await expectText(code.pickerRows, /^PayoutService ?billing\/payouts\.py:4\nPayoutService ?api\/tests.* · test/);
    // The rows show before the first is made active, which would undo a key pressed in between.
    await code.expectCursor("billing/payouts.py", 4);
    await press("ArrowDown");
    await expectText(code.picker.locator(".monaco-list-row.focused"), /api\/tests/);
    await accept();
    await code.expectCursor("api/tests/fakes.py", 1);
  });

  it("says how many nodes it leaves out", async () => {
    await code.run("Sextant: Go to Node (choose)");
    await code.type("Go to Node (choose)", "stack");
    await code.expectCursor("boxes.py", 2);
    await press("ArrowUp"); // round to the end of the list
    await expectText(code.pickerRows.last(), /^30 more results/);
  });
}
