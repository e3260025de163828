// Starts the page: a tab for each view of each puzzle that the server lists.

import { html } from "../../core/page/dom.js";
import { openDialog, present } from "./opening.js";
import { watch } from "./server.js";
import { load, save } from "./work.js";

/** @import { View } from "./view.js" */

const start = await (await fetch("/api/start")).json();
/** @type {View<any>[]} */
const views = [];
for (const { name, title } of start.kinds) {
  views.push(...(await import(`./${name}.js`)).views(title));
}
const tabs = views.map(({ name, title }) => html("a", { href: `#${name}` }, title));
document.querySelector("nav")?.append(...tabs);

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
    document.title = `${view.title} · Prolog Puzzles`;
    tabs.forEach((tab, index) => {
      tab.ariaCurrent = views[index] === view ? "page" : null;
    });
    view.panel.prepend(...document.querySelectorAll("#notices"));
    document.querySelector("main")?.replaceChildren(view.element);
    view.enter();
  }
  return view;
}

/**
 * @param {string} kind
 * @param {unknown} puzzle
 * @param {string[]} notes
 */
function receive(kind, puzzle, notes, fromCommand = false) {
  const view = current?.kind === kind ? current : views.find((v) => v.kind === kind);
  if (!view) return;
  const again = JSON.stringify(load(`${kind}/opened`)) === JSON.stringify(puzzle);
  save(`${kind}/opened`, puzzle);
  view.open(puzzle, fromCommand && again);
  show(view.name);
  view.focus();
  if (notes.length) view.say("warn", notes.join("\n"));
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

/**
 * A file is opened wherever it lands, and so is text outside a field.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function take(event, data) {
  const { target } = event;
  const inField = target instanceof Element && target.matches("input, textarea");
  const text = inField ? "" : data?.getData("text/plain");
  // A spreadsheet also copies a picture of its cells.
  const given = (event.type === "paste" && data?.getData("text/plain") ? null : data)
    ?.files[0];
  if (!current || !(given || text)) return;
  event.preventDefault();
  openDialog(current.kind, receive)(given ?? new Blob([text ?? ""]));
}

// The SOURCE of the command opens once, so that a reload does not undo what came after.
const opening = load("run") === start.run ? null : start.opening;
save("run", start.run);
if (opening) present(opening, (...chosen) => receive(...chosen, true));
if (!current) show(location.hash.slice(1) || load("view"));
watch(() => current?.resume());
