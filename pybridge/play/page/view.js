// What the tabs share: saved work, a panel, and questions that an edit cancels.

import { button, enable, html } from "../../core/page/dom.js";
import { Line } from "./server.js";
import { Work } from "./work.js";

/**
 * @import { Child } from "../../core/page/dom.js"
 * @typedef {"plain" | "good" | "warn" | "bad"} Tone
 */

// A run of quick edits is judged once.
const SETTLE_MS = 70;

/**
 * The server's messages are written to follow a file's name.
 * @param {string} message
 */
export function sentence(message) {
  if (!message) return "That needs the server, which is not answering.";
  const capital = /^[a-z]+ /.test(message) ? message[0].toUpperCase() : message[0];
  return capital + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

/**
 * @param {Tone} tone
 * @param {Child[]} parts
 */
export function card(tone, ...parts) {
  const blocks = parts.map((part) =>
    typeof part === "string" ? html("p", {}, part) : part,
  );
  return html("div", { class: `card stack ${tone}` }, ...blocks);
}

/** @param {string[]} paragraphs */
export function help(...paragraphs) {
  const text = paragraphs.map((paragraph) => html("p", {}, paragraph));
  const body = html("div", { class: "stack" }, ...text);
  const open = matchMedia("(min-width: 900px) and (min-height: 700px)").matches;
  return html(
    "details",
    { class: "quiet", open },
    html("summary", {}, "Rules and keys"),
    body,
  );
}

/** @template State */
export class View {
  element = html("div", { class: "desk" });
  panel = html("div", { class: "panel stack" });
  heading = html("h2");
  /** The answer to what the user asked. */
  reply = html("div", { id: "reply", "aria-live": "polite" });
  /** What is said of each new state, unasked. */
  verdict = html("div", { id: "verdict", "aria-live": "polite" });
  asking = new Line((message) => this.say("bad", sentence(message)));
  judging = new Line((message) => message && this.judged("bad", sentence(message)));
  onOpen = () => {};
  openButton = button("Open…", () => this.onOpen());
  undoButton = button("Undo", () => this.work.undo());
  redoButton = button("Redo", () => this.work.redo());
  #settling = 0;

  /**
   * @param {string} name  That of its kind of puzzle, and maybe "/" and more.
   * @param {string} title
   * @param {State} first
   */
  constructor(name, title, first) {
    this.name = name;
    this.kind = name.split("/")[0];
    this.title = title;
    this.work = new Work(name, first, () => this.element.isConnected && this.refresh());
    this.asking.onSlow = () => this.asking.element.scrollIntoView({ block: "nearest" });
    this.asking.onAbandon = () => this.say("plain", "Cancelled.");
    this.judging.onAbandon = () => {
      const again = button("Check again", () => this.refresh());
      this.verdict.append(card("plain", "The check was cancelled.", again));
    };
  }

  /**
   * @param {HTMLElement} stage
   * @param {Child[]} above  The controls before the messages.
   * @param {Child[]} below
   */
  arrange(stage, above, below) {
    const messages = [
      this.asking.element,
      this.reply,
      this.verdict,
      this.judging.element,
    ];
    const parts = [
      ...above,
      ...messages,
      html("div", { class: "rest stack" }, ...below),
    ];
    this.panel.append(...parts);
    this.element.append(stage, this.panel);
  }

  enter() {
    this.refresh();
  }

  leave() {
    clearTimeout(this.#settling);
    this.asking.cancel();
    this.judging.cancel();
  }

  /** Puts the keyboard on the board. */
  focus() {
    const first = this.element.querySelector(
      ".stage :is([tabindex='0'], .slider button)",
    );
    if (first instanceof HTMLElement) first.focus();
  }

  /** The server is back. */
  resume() {
    if (this.reply.textContent === sentence("")) this.reply.replaceChildren();
    this.judge();
  }

  /** Forgets all that was said of an earlier state, and starts on this one. */
  refresh() {
    this.leave();
    this.reply.replaceChildren();
    this.verdict.replaceChildren();
    enable(this.undoButton, this.work.past.length > 0);
    enable(this.redoButton, this.work.future.length > 0);
    this.reset();
    this.#settling = setTimeout(() => this.judge(), SETTLE_MS);
  }

  /**
   * @param {Tone} tone
   * @param {Child[]} parts
   */
  say(tone, ...parts) {
    this.reply.replaceChildren(card(tone, ...parts));
    this.reply.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Tone} tone
   * @param {Child[]} parts
   */
  judged(tone, ...parts) {
    if (this.verdict.contains(document.activeElement)) this.focus();
    this.verdict.replaceChildren(card(tone, ...parts));
  }

  /**
   * @param {string} text
   * @param {Child[]} parts
   */
  solved(text, ...parts) {
    this.judged("good", html("strong", {}, text), ...parts);
    this.verdict.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = event.key?.toLowerCase();
    const typing =
      event.target instanceof HTMLInputElement && event.target.type === "text";
    if (key === "escape") {
      this.asking.abandon();
      this.judging.abandon();
    } else if ((event.ctrlKey || event.metaKey) && !typing && "zy".includes(key)) {
      event.preventDefault();
      (key === "y" || event.shiftKey ? this.redoButton : this.undoButton).click();
    }
  }

  /** Draws the state, with nothing yet known about it. */
  reset() {}

  /** Asks what there is to say about the state. */
  async judge() {}

  /**
   * @param {any} _puzzle  As the server read it.
   * @param {boolean} _again  The command was restarted with it, so work on it goes on.
   */
  open(_puzzle, _again) {}
}
