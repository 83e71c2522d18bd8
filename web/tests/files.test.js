import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { useBrowser } from "./support/browser.js";

const visit = useBrowser();
const BINARY =
  process.env.STARBOARD_BINARY ?? join(import.meta.dirname, "../../target/debug/starboard");

/** Drops or pastes a text, or a file that holds it. */
function give(page, how, text, name) {
  return page.evaluate(
    ([how, text, name]) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([text], name));
      else data.setData("text/plain", text);
      const event =
        how === "drop"
          ? new DragEvent(how, { dataTransfer: data, bubbles: true })
          : new ClipboardEvent(how, { clipboardData: data, bubbles: true });
      document.body.dispatchEvent(event);
    },
    [how, text, name],
  );
}

test("a game goes out as a download, and comes in by the picker, a drop and a paste", async (t) => {
  const player = await visit(t, "laptop");
  await player.start({ Yellow: "Person" });
  await player.drop("445");
  await player.menu("Save");
  const saved = await player.download(() => player.press(/^PGN/));
  assert.equal(saved.name, "game.pgn");
  await player.press("Home");
  await player.upload("Open a file", "game.pgn", Buffer.from(`\ufeff${saved.buffer}`, "utf16le"));
  await player.discs(3);
  await give(player.page, "drop", "4453", "moves.txt");
  await player.discs(4);
  await give(player.page, "paste", "1212121");
  await player.discs(7);
  await give(player.page, "paste", "4444444");
  await player.sees("column 4 is full");
  await give(player.page, "paste", "4 4 <b>");
  await player.page.locator(".notice code", { hasText: "<" }).waitFor();
  await give(player.page, "drop", "SQLite format 3\0 and then nothing of the kind", "x.sqlite");
  await player.sees("x.sqlite: it is damaged");
});

test("a question about one of several files waits for its answer", async (t) => {
  const player = await visit(t, "laptop", "#/stats");
  const [chooser] = await Promise.all([
    player.page.waitForEvent("filechooser"),
    player.press("Import"),
  ]);
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await chooser.setFiles([
    file("won.dat", "W: i7, c2v\nB: d4, f6h"),
    file("four.pgn", '[White "Ada"]\n\n1. 1 2 2. 1 2 3. 1 2 4. 1 1-0'),
  ]);
  await player.press(/White from a5/);
  await player.sees("Ada wins with four in a line");
  await player.sees("White wins");
});

test("a library moves whole to the desktop, and back", async (t) => {
  const home = mkdtempSync(join(tmpdir(), "starboard-"));
  t.after(() => rmSync(home, { recursive: true }));
  const starboard = (...words) =>
    execFileSync(BINARY, words, {
      cwd: home,
      env: { STARBOARD_HOME: home },
      encoding: "utf8",
      stdio: "pipe",
    });

  const player = await visit(t, "phone");
  await player.start({ Yellow: "Person", "Red's name": "Ada" });
  await player.drop("1212121");
  await player.press("Rematch");
  await player.discs(0);
  await player.drop("44");
  await player.page.goto(`${player.url}#/stats`);
  await player.press("Export");
  const { name, buffer } = await player.download(() => player.press(/The whole library/));
  writeFileSync(join(home, name), buffer);
  assert.equal(JSON.parse(starboard("games", "import", name, "--json")).added, 2);
  assert.equal(JSON.parse(starboard("games", "list", "--unfinished", "--json")).plies, 2);

  starboard("games", "export", "desktop.sqlite");
  const elsewhere = await visit(t, "phone", "#/stats", { isPlain: true });
  await elsewhere.upload("Import", "desktop.sqlite", readFileSync(join(home, "desktop.sqlite")));
  await elsewhere.sees("Imported 2 games");
  await elsewhere.page.reload();
  await elsewhere.sees("Ada wins with four in a line");
});

test("galaxies, scenes and grids are drawn and downloaded", async (t) => {
  const player = await visit(t, "laptop", "#/galaxy?seed=5&size=64x48");
  const { page } = player;
  const galaxy = await player.download(() => player.press("Download"));
  assert.deepEqual(
    [galaxy.name, galaxy.buffer.readUInt32BE(16), galaxy.buffer.readUInt32BE(20)],
    ["galaxy.png", 64, 48],
  );

  await player.press("Scene");
  await player.upload("Add…", "fish.txt", "><(((Q>");
  await page.waitForFunction(
    () => document.querySelector("[aria-label=Sprites]").value === "fish.txt",
  );
  await page.getByLabel("Format").selectOption({ label: "txt" });
  assert.match(String((await player.download(() => player.press("Download"))).buffer), /Q/);

  await player.press("Grid");
  await page.getByLabel("Disks").fill('{"x": 0, "y": 0, "color": "mauve"}');
  await page.locator(".notice.bad", { hasText: "mauve" }).waitFor();
  await give(page, "paste", '{"x": 1, "y": 1, "color": "green"}');
  await page.locator(".notice.bad").waitFor({ state: "detached" });
  await page.getByLabel("Format").selectOption({ label: "svg" });
  assert.match(String((await player.download(() => player.press("Download"))).buffer), /#14a034/i);
});

test("a planet turns, and is downloaded as a sheet with its JSON", async (t) => {
  const player = await visit(t, "laptop", "#/planet?kind=ocean&seed=5&size=32");
  const { page } = player;
  const download = async (label) => {
    await page.getByLabel("Format").selectOption({ label });
    return player.download(() => player.press("Download"));
  };
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.getByLabel("Light").fill("20");
  await page.waitForURL(/light=20/);
  await page.waitForFunction(() => {
    window.framesSeen ??= new Set();
    return window.framesSeen.add(document.querySelector("canvas")?.toDataURL()).size > 5;
  });

  await page.getByLabel("Palette").selectOption({ label: "your own" });
  await player.upload("Open…", "two.hex", "102030\nc0ffee\n");
  await page.waitForFunction(
    () => document.querySelector("[aria-label=Colours]").value === "two.hex",
  );
  const sheet = await download("sprite sheet");
  assert.match(String(sheet.buffer), /#c0ffee/);
  const atlas = await download("json for the sheet");
  const { frames, meta } = JSON.parse(atlas.buffer);
  assert.deepEqual(
    [atlas.name, frames.length, meta.image, meta.size.w],
    ["planet.json", 60, sheet.name, sheet.buffer.readUInt32BE(16)],
  );
});

test("a diagram follows its form, and is downloaded as a PDF", async (t) => {
  const player = await visit(t, "phone", "#/diagram");
  const { page } = player;
  await page.getByLabel("Marks").fill("z9");
  await page.locator(".notice.bad", { hasText: "z9" }).waitFor();
  await page.getByLabel("Marks").fill("d5");
  await page.getByLabel("Side to move").check();
  await page.getByLabel("Format").selectOption({ label: "svg" });
  assert.match(
    String((await player.download(() => player.press("Download"))).buffer),
    /Yellow to move/,
  );
  await page.getByLabel("Format").selectOption({ label: "pdf" });
  const pdf = await player.download(() => player.press("Download"));
  assert.deepEqual([pdf.name, String(pdf.buffer.subarray(0, 4))], ["diagram.pdf", "%PDF"]);
});
