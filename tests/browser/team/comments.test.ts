import assert from "node:assert/strict";
import { answer, button, dialog, field, markup, panel, shows } from "../support/controls.ts";
import { cell, Desk } from "../support/desk.ts";
import { browserTest } from "../support/stage.ts";

browserTest(
  "A viewer's comment reaches a teammate at once, who answers, links and resolves it",
  async (stage) => {
    const { server } = stage;
    await server.cotile(["create", "coast", "--size", "16x12", "--fill", "water"]);
    const [vera, ed] = await Promise.all([
      server.member("vera", "viewer").then((token) => Desk.open(stage, { token })),
      server.member("ed").then((token) => Desk.open(stage, { token })),
    ]);
    const texts = ({ page }: Desk) => panel(page, "Thread").locator(".comment p");

    await vera.choose("Comments");
    await vera.choose("Add a comment");
    await vera.click(cell(3, 4));
    await vera.page.keyboard.type(markup);
    await vera.keys("Enter");
    await shows(texts(vera), [markup]);
    const { threads } = JSON.parse(await server.cotile(["comment", "list", "coast", "--json"]));
    assert.deepEqual(threads[0].at, { x: 112, y: 144 });

    await shows(field(ed.page, "Unread comments"), ["1"]);
    await ed.choose("Thread by vera");
    await shows(field(ed.page, "Unread comments"), []);
    assert.equal(await button(ed.page, "Delete comment").count(), 0, "it is not his");
    await field(ed.page, "Your reply").fill("A bridge?");
    await ed.choose("Reply");
    await shows(texts(vera), [markup, "A bridge?"]);

    await ed.choose("Link to this thread");
    const link = await field(dialog(ed.page), "Link to this view").inputValue();
    assert.match(link, /#at=3.5,4.5,1&thread=1$/);
    await answer(ed.page, "Cancel");
    await ed.choose("Resolve");
    await shows(button(ed.page, "Thread by vera"), []);

    const linked = await stage.open(link.slice(server.url.length));
    await button(linked, "Reopen").click();
    await ed.choose("Thread by vera");
    await ed.choose("Delete comment");
    await answer(ed.page, "Delete");
    await shows(texts(vera), [markup]);
  },
);
