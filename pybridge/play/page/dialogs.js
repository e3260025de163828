// The modal dialogs. Their forms are templates in index.html.

import { button, html, row } from "../../core/page/dom.js";
import { Line, sentence } from "./server.js";

/**
 * @typedef {(kind: string, puzzle: unknown, notes: string[]) => void} Receiver
 * @typedef {{label: string, puzzle: unknown}} Entry
 * @typedef {{kind: string, puzzles: Entry[], notes: string[]}} Opened
 */

const MOST_BYTES = 16 * 1024 * 1024;
/** @type {Record<string, string>} */
const SUFFIXES = { prolog: "nurikabe", svg: "svg", pdf: "pdf" };

/**
 * The elements of a template in index.html.
 * @param {string} name
 */
export function template(name) {
  const { content } = /** @type {HTMLTemplateElement} */ (
    document.querySelector(`template[data-name="${name}"]`)
  );
  return [...document.importNode(content, true).children];
}

/**
 * Shows a form, with a line below it for its questions to the server.
 * @param {string} name
 * @param {() => void} submit
 */
export function dialog(name, submit = () => {}) {
  document.querySelector("dialog")?.close();
  const [line, parts] = [new Line(), template(name)];
  const form = html("form", { class: "stack" }, ...parts, line.element);
  const box = html("dialog", { "aria-label": parts[0].textContent }, form);
  const close = () => box.close();
  box.append(button("Close", close, { class: "close" }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  box.addEventListener("close", () => {
    line.drop();
    box.remove();
  });
  document.body.append(box);
  box.showModal();
  /** @type {any[]} */
  const fields = [...form.querySelectorAll("input, select, textarea")];
  return { form, fields, line, close };
}

/**
 * Gives the function that reads a file. The server does so, from its bytes.
 * @param {string} kind  That of the tab, which decides if a text has two readings.
 * @param {Receiver} receive
 */
export function openDialog(kind, receive) {
  const { fields, line, close } = dialog("open", () => read(new Blob([text.value])));
  const [text, file] = fields;
  file.addEventListener("change", () => file.files[0] && read(file.files[0]));

  /** @param {Blob} blob */
  async function read(blob) {
    if (blob.size > MOST_BYTES)
      return line.refuse("that is larger than the limit of 16 MiB");
    const name = blob instanceof File ? blob.name : "";
    if (!name && !text.value) text.value = await blob.text();
    const bytes = await blob.arrayBuffer().catch(() => null);
    if (!bytes) return line.refuse("that is not a file that can be read");
    const query = new URLSearchParams({ name, kind });
    const opened = await line.ask(`open?${query}`, new Blob([bytes]), "Reading");
    if (!opened) return;
    close();
    present(opened, receive);
  }
  return read;
}

/**
 * Hands on the one puzzle, or asks which of several.
 * @param {Opened} opened
 * @param {Receiver} receive
 */
export function present({ kind, puzzles, notes }, receive) {
  if (puzzles.length === 1)
    return receive(kind, puzzles[0].puzzle, notes.map(sentence));
  const { form, fields, close } = dialog("choose", () => {
    close();
    receive(kind, puzzles[fields[0].selectedIndex].puzzle, []);
  });
  fields[0].append(...puzzles.map(({ label }) => html("option", {}, label)));
  form.append(
    ...notes.map((note) => html("p", { class: "card warn" }, sentence(note))),
  );
}

/**
 * Gives a Nurikabe as text to copy, or as a file.
 * @param {{name: string}} puzzle
 */
export function exportDialog(puzzle) {
  const { form, fields, line } = dialog("export");
  const [choice] = fields;
  const result = form.appendChild(html("div", { class: "stack" }));
  let address = "";

  async function show() {
    result.replaceChildren();
    URL.revokeObjectURL(address);
    const name = choice.value;
    const file = await line.ask("nurikabe/export", { puzzle, form: name }, "Writing");
    const text = await file?.text();
    if (!file || name !== choice.value) return;
    address = URL.createObjectURL(file);
    const stem = puzzle.name.replace(/[^\p{L}\p{N}]+/gu, "-") || "nurikabe";
    const download = `${stem}.${SUFFIXES[name] ?? "txt"}`;
    const link = html("a", { href: address, download }, `Download ${download}`);
    if (name === "pdf" || name === "svg") return result.replaceChildren(row(link));
    const wrap = name === "grid" ? "off" : "soft";
    const area = html("textarea", { rows: 6, readonly: true, wrap }, text.trimEnd());
    const said = html("div", { role: "status" });
    const copy = button("Copy", async () => {
      area.select();
      said.textContent = await navigator.clipboard.writeText(area.value).then(
        () => "Copied.",
        () => "Press Ctrl+C to copy it.",
      );
    });
    const label = html("label", {}, html("span", {}, "The puzzle"), area);
    result.replaceChildren(label, row(copy, link), said);
  }

  choice.addEventListener("change", show);
  show();
}
