// Starts the page: its tabs, and the ways in which a puzzle comes in.

import { button } from "../../core/page/dom.js";
import { unmarked } from "../../nurikabe/_page/board.js";
import { openDialog, present } from "./dialogs.js";
import { Hexiom } from "./hexiom.js";
import { Playing } from "./nurikabe-playing.js";
import { Setting } from "./nurikabe-setting.js";
import { Tiles } from "./tiles.js";
import { isField } from "./view.js";
import { load, same, save } from "./work.js";
import "./stray-clicks.js";

/**
 * @import { Opened, Receiver } from "./dialogs.js"
 * @import { View } from "./view.js"
 */

/** @type {{opening: Opened | null, run: string}} */
const start = await (await fetch("/api/start")).json();
/** @type {Playing} */
const playing = new Playing(() => handOver(playing, setting));
/** @type {Setting} */
const setting = new Setting(() => handOver(setting, playing));
/** @type {View<any>[]} */
const views = [playing, setting, new Hexiom(), new Tiles()];

/** @type {View<any> | undefined} */
let current;

/** @param {string} name */
function show(name) {
  const view = views.find((each) => each.name === name) ?? current ?? views[0];
  if (location.hash !== `#${view.name}`)
    history.replaceState(null, "", `#${view.name}`);
  if (view !== current) {
    current?.leave();
    current = view;
    save("view", view.name);
    for (const tab of document.querySelectorAll("a[href^='#']")) {
      tab.ariaCurrent = tab.getAttribute("href") === location.hash ? "page" : null;
      if (tab.ariaCurrent) document.title = `${tab.textContent} · Prolog Puzzles`;
    }
    view.messages.prepend(...document.querySelectorAll("#notices"));
    document.querySelector("main")?.replaceChildren(view.element);
    view.enter();
  }
  return view;
}

/**
 * @param {Playing | Setting} from
 * @param {Playing | Setting} to
 */
function handOver(from, to) {
  location.hash = to.name;
  // At once, or a double click would hand the puzzle over twice.
  show(to.name).focus();
  to.open(unmarked(from.work.now));
}

/** @type {Receiver} */
async function receive(kind, puzzle, notes) {
  const view = show(current?.kind === kind ? current.name : kind);
  await view.open(puzzle);
  view.focus();
  if (notes.length) view.remark("warn", notes.join("\n"));
}

/**
 * Opens the SOURCE of the command. If it is the same as last time, the user's work
 * has moved on since, so it is only offered.
 * @param {Opened} source
 */
function openSource(source) {
  const key = `${source.kind}/opened`;
  const open = () =>
    present(source, (kind, puzzle, notes) => {
      save(key, puzzle);
      receive(kind, puzzle, notes);
    });
  const last = load(key);
  if (!source.puzzles.some(({ puzzle }) => same(puzzle, last))) {
    show(source.kind);
    return open();
  }
  const offer = button("Open the command's puzzle", open);
  current?.remark("plain", "Your work is as you left it.", offer);
}

/**
 * A file is opened wherever it lands, and so is text outside a field.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function take(event, data) {
  const text = isField(event.target) ? "" : data?.getData("text/plain");
  // A spreadsheet also copies a picture of its cells.
  const given = (event.type === "paste" && data?.getData("text/plain") ? null : data)
    ?.files[0];
  if (!current || !(given || text)) return;
  event.preventDefault();
  openDialog(current.kind, receive)(given ?? new Blob([text ?? ""]));
}

for (const view of views) {
  view.onOpen = () => openDialog(view.kind, receive);
}
addEventListener("hashchange", () => show(location.hash.slice(1)));
addEventListener("keydown", (event) => {
  if (!document.querySelector("dialog[open]")) current?.press(event);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => take(event, event.dataTransfer));
addEventListener("paste", (event) => take(event, event.clipboardData));

show(location.hash.slice(1) || load("view"));
// Once for each run of the command, and not at each reload.
if (start.opening && load("run") !== start.run) openSource(start.opening);
save("run", start.run);
