// What the tabs share: saved work, controls that stay put, and messages below them.

import { ARROWS, button, enable, html, isShortcut } from "../../core/page/dom.js";
import { dialog, template } from "./dialogs.js";
import { Line } from "./server.js";
import { load, same, save, Work } from "./work.js";

/**
 * @import { Child } from "../../core/page/dom.js"
 * @typedef {"plain" | "good" | "warn" | "bad"} Tone
 */

// A run of quick edits is judged once.
const SETTLE_MS = 70;
// To see whether a puzzle can be solved, which nobody asked.
const FLAW_SECONDS = 10;

/**
 * @param {Tone} tone
 * @param {Child[]} parts
 */
function card(tone, ...parts) {
  const blocks = parts.map((part) =>
    typeof part === "string" ? html("p", {}, part) : part,
  );
  return html("div", { class: `card stack ${tone}` }, ...blocks);
}

/** @param {EventTarget | null} target */
export function isField(target) {
  const fields = "textarea, [type=text], [type=number]";
  return target instanceof Element && target.matches(fields);
}

/** @template State */
export class View {
  element = html("div", { class: "desk" });
  messages = html("section", {
    class: "messages stack",
    "aria-label": "Messages",
    tabindex: 0,
  });
  /** The answer to what the user asked or did. */
  reply = html("div", { id: "reply", class: "stack", "aria-live": "polite" });
  /** What is said of each new state, unasked. */
  verdict = html("div", { id: "verdict", "aria-live": "polite" });
  /** What is wrong with the puzzle itself, whatever the player does. */
  #flaw = html("div", { id: "flaw", "aria-live": "polite" });
  /** For a question about this state, which an edit makes pointless. */
  asking = new Line();
  /** For a new puzzle, which arrives whatever the user does meanwhile. */
  making = new Line();
  judging = new Line();
  #vetting = new Line();
  onOpen = () => {};
  /** @type {unknown} */
  #subject;
  /** @type {unknown} */
  #vetted;
  #settling = 0;

  /**
   * @param {string} name  That of its kind of puzzle, and maybe "/" and more.
   * @param {State} first
   */
  constructor(name, first) {
    this.name = name;
    this.kind = name.split("/")[0];
    this.work = new Work(name, first, () => this.refresh());
    // Messages have a box of their own, so that none of them can move a control.
    const [controls, ...below] = template(name);
    const last = html("div", { class: "judging" }, this.judging.element);
    this.messages.append(this.making.element, this.asking.element, this.reply);
    this.messages.append(this.#flaw, this.verdict, ...below, last);
    this.element.append(html("div", { class: "panel" }, controls, this.messages));
  }

  /**
   * Puts the board beside the controls, and says what their buttons do.
   * @param {HTMLElement} stage
   * @param {Record<string, (button: HTMLButtonElement) => unknown>} actions
   */
  arrange(stage, actions) {
    actions.undo = () => this.undo();
    actions.redo = () => this.work.redo();
    actions.open = () => this.onOpen();
    actions.new = () => this.#chooseNew();
    this.element.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement) || target.ariaDisabled === "true")
        return;
      actions[target.name]?.(target);
    });
    this.element.prepend(stage);
    this.refresh();
  }

  /** @type {(selector: string) => any} */
  part(selector) {
    return this.element.querySelector(selector);
  }

  /**
   * The answer to a question about the work as it is now.
   * @param {Line} line
   * @param {string} question
   * @param {string} doing
   */
  ask(line, question, doing, more = {}) {
    const body = { puzzle: this.work.now, ...more };
    return line.ask(`${this.kind}/${question}`, body, doing);
  }

  #chooseNew() {
    const key = `${this.kind}/new`;
    const { fields, close } = dialog(key, () => {
      const pairs = fields.map((each) => [each.name, each.valueAsNumber ?? each.value]);
      save(key, Object.fromEntries(pairs));
      close();
      this.focus();
      this.make(Object.fromEntries(pairs));
    });
    // A lone field may have been saved without its name.
    const last = load(key);
    for (const field of last ? fields : []) field.value = last[field.name] ?? last;
  }

  /** @param {object} wanted */
  async make(wanted) {
    this.messages.scrollTop = 0;
    const made = await this.making.ask(`${this.kind}/new`, wanted, "Making a puzzle");
    if (made) this.replace(made, "Here is the new puzzle.");
  }

  enter() {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      if (!this.element.isConnected) return;
      this.judge();
      this.#vet();
    }, SETTLE_MS);
  }

  leave() {
    this.judging.drop();
  }

  /** Puts the keyboard on the board, which does not move. */
  focus() {
    const cell = this.part(".stage :is([tabindex='0'], .slider > *)");
    cell?.focus({ preventScroll: true });
    return cell;
  }

  undo() {
    this.work.undo();
  }

  /**
   * The one way in which anything but the user's own move changes their work.
   * @param {State} state
   * @param {string} done  A sentence on what happened.
   */
  replace(state, done) {
    if (!this.work.now) return this.work.amend(state);
    if (!this.work.set(state)) return;
    this.work.earned = false;
    this.remark("plain", `${done} Undo brings back what you had.`.trim());
  }

  /** Forgets all that was said of an earlier state, and starts on this one. */
  refresh() {
    this.reply.replaceChildren();
    if (!same(this.subject(), this.#subject)) {
      this.#subject = this.subject();
      const { doing } = this.asking;
      for (const line of [this.asking, this.judging]) line.drop();
      if (this.making.stopped) this.making.drop();
      if (!same(this.puzzle(), this.#vetted)) this.#unvet();
      this.verdict.replaceChildren();
      this.messages.scrollTop = 0;
      this.reset();
      if (doing) this.remark("plain", `${doing}: stopped, because the board changed.`);
      this.enter();
    }
    enable(this.part("[name=undo]"), this.work.past.length > 0);
    enable(this.part("[name=redo]"), this.work.future.length > 0);
  }

  #unvet() {
    this.#vetted = undefined;
    this.#vetting.drop();
    this.#flaw.replaceChildren();
  }

  async #vet() {
    const puzzle = this.puzzle();
    if (!puzzle || this.#vetted) return;
    this.#vetted = puzzle;
    const body = { puzzle, seconds: FLAW_SECONDS };
    const flaw = await this.ask(this.#vetting, "flaw", "Solving", body);
    if (flaw) this.#flaw.replaceChildren(card("warn", flaw));
  }

  /**
   * @param {Tone} tone
   * @param {Child[]} parts
   */
  say(tone, ...parts) {
    this.reply.replaceChildren();
    this.remark(tone, ...parts);
  }

  /**
   * Adds to what has been said.
   * @param {Tone} tone
   * @param {Child[]} parts
   */
  remark(tone, ...parts) {
    this.reply.append(card(tone, ...parts));
    this.messages.scrollTop = 0;
  }

  /**
   * @param {Tone} tone
   * @param {Child[]} parts
   */
  judged(tone, ...parts) {
    if (this.verdict.contains(document.activeElement)) this.focus();
    this.verdict.replaceChildren(card(tone, ...parts));
  }

  solved() {
    const text = this.work.earned ? "Solved. Well done!" : "Solved.";
    this.judged("good", html("strong", { class: "won" }, text));
  }

  /**
   * A board never scrolls unasked, or the next tap would miss. If some of it is out
   * of sight, this gives a button that goes to each cell in turn that was pointed at.
   * @param {string[]} styles  The classes of those cells, the chief ones first.
   */
  finder(...styles) {
    let next = 0;
    const find = () => {
      const cells = styles.flatMap((style) => [
        ...this.element.querySelectorAll(`.stage .${style}`),
      ]);
      cells[next++ % cells.length]?.scrollIntoView({
        block: "center",
        inline: "center",
      });
    };
    return this.part(".scrolls") ? [button("Show where", find)] : [];
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key = "", target } = event;
    if (key === "Escape") {
      for (const line of [this.asking, this.making, this.judging]) line.interrupt();
    } else if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key)) {
      // A field that is not part of the work has an Undo of its own.
      if (target instanceof Element && target.matches(".sentence input")) return;
      event.preventDefault();
      if (/y/i.test(key) || event.shiftKey) this.work.redo();
      else this.undo();
    } else if (this.#missedBoard(event)) {
      const copy = new KeyboardEvent("keydown", event);
      if (this.focus()?.dispatchEvent(copy) === false) event.preventDefault();
    }
  }

  /**
   * Whether a key is for the board, although a button or nothing has the focus.
   * @param {KeyboardEvent} event
   */
  #missedBoard(event) {
    const { key = "", target, defaultPrevented } = event;
    if (defaultPrevented || isShortcut(event) || isField(target)) return false;
    if (!(target instanceof Element) || target.closest(".stage")) return false;
    if (key in ARROWS) return !target.matches("[type=radio], .messages, .lines");
    return /^(\S|Backspace|Delete)$/.test(key);
  }

  /** What the verdict is about. @returns {unknown} */
  subject() {
    return this.work.now;
  }

  /** What is to be solved, without the player's moves. @returns {unknown} */
  puzzle() {
    return undefined;
  }

  /** Draws the state, with nothing yet known about it. */
  reset() {}

  /** Asks what there is to say about the state. */
  async judge() {}

  /** @param {any} _puzzle  As the server read it. */
  open(_puzzle) {}
}
