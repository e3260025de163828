// Playing Nurikabe: marks, broken rules, and help that can be asked for.

import { button, html, isShortcut, row } from "../../core/page/dom.js";
import { Board, legend, marked, unmarked } from "../../nurikabe/_page/board.js";
import { Steps } from "../../nurikabe/_page/steps.js";
import { exportDialog } from "./dialogs.js";
import { Marking } from "./nurikabe-marking.js";
import { View } from "./view.js";
import { same } from "./work.js";

/**
 * @import { Accents, Cell, Puzzle } from "../../nurikabe/_page/board.js"
 * @import { Step } from "../../nurikabe/_page/steps.js"
 */

const MOST_LISTED = 3;
/** The buttons that keys press. @type {Record<string, string>} */
const KEYS = { c: "check", n: "nudge", h: "hint", e: "explain" };

/** A puzzle to start on at once, from `generate 7x7 --difficulty easy --seed 1`. */
const FIRST = unmarked({
  name: "A first puzzle",
  width: 7,
  height: 7,
  // biome-ignore format: one line is easier to read
  clues: [[1, 2, "5"], [2, 3, "1"], [5, 3, "5"], [7, 3, "2"], [2, 5, "1"], [6, 6, "2"], [5, 7, "5"]],
  marks: "",
});

/** @extends {View<Puzzle>} */
export class Playing extends View {
  #board = new Board();
  #marking = new Marking(this.#board, this.work);
  /** @type {Cell[]} */
  #broken = [];
  /** What the last reply points at. @type {Accents} */
  #pointed = {};
  /** @type {Steps | undefined} */
  #steps;

  /** @param {() => void} edit */
  constructor(edit) {
    super("nurikabe", FIRST);
    this.#board.element.classList.add("marking");
    this.part("details").append(legend("reason", "trouble"));
    this.part(".pens").addEventListener("change", () => {
      this.#marking.pen = this.part(".pens :checked").value;
    });
    this.arrange(this.#board.element, {
      clear: () => this.replace(unmarked(this.work.now), "Cleared."),
      check: () => this.#check(),
      nudge: () => this.#nudge(),
      hint: () => this.#hint({}),
      explain: () => this.#explain(),
      ask: () => this.#chooseCell(),
      export: () => exportDialog(this.work.now),
      edit,
    });
  }

  /** @param {Puzzle} puzzle  If it is this one, and has no marks, the user's stay. */
  open(puzzle) {
    const goesOn = same({ ...puzzle, name: "" }, this.puzzle());
    if (!goesOn) return this.replace(puzzle, "Opened the puzzle.");
    this.work.set({ ...this.work.now, name: puzzle.name || this.work.now.name });
    this.say("plain", "You were playing this puzzle, so any marks have stayed.");
  }

  puzzle() {
    return { ...unmarked(this.work.now), name: "" };
  }

  reset() {
    const { name, width, height } = this.work.now;
    this.part("h2").textContent = name || `Nurikabe, ${width}x${height}`;
    this.#broken = [];
    this.#board.element.classList.remove("solved");
    this.#point({});
  }

  async judge() {
    const found = await this.ask(this.judging, "rules", "Checking the rules");
    if (!found) return;
    /** @type {{cells: Cell[], text: string}[]} */
    const broken = found.broken;
    this.#broken = broken.flatMap(({ cells }) => cells);
    this.#board.element.classList.toggle("solved", found.solved);
    this.#draw();
    if (found.solved) {
      this.solved();
    } else if (broken.length) {
      const texts = broken.slice(0, MOST_LISTED).map(({ text }) => text);
      const more = broken.length - texts.length;
      this.judged("bad", ...texts, ...(more ? [`And ${more} more.`] : []));
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.#steps?.many) this.#steps.press(event);
    // The arrows go on stepping as long as the board does not take the focus.
    if (this.#steps?.many && /^Arrow/.test(event.key)) return;
    super.press(event);
    if (event.key === "Escape" && (this.#steps || this.#marking.onChoose))
      this.#close();
    if (isShortcut(event) || !this.#board.cellOf(event.target)) return;
    if (event.key === "?") this.#hint({ cell: this.#board.cursor });
    this.part(`[name=${KEYS[event.key.toLowerCase()]}]`)?.click();
  }

  #draw() {
    if (this.#steps) return;
    const trouble = [...this.#broken, ...(this.#pointed.trouble ?? [])];
    this.#board.draw(this.work.now, { ...this.#pointed, trouble });
  }

  /**
   * Puts away any steps, and shows the user's own board.
   * @param {Accents} accents
   */
  #point(accents) {
    const walk = this.#steps?.element.parentElement;
    if (walk?.contains(document.activeElement)) this.focus();
    walk?.remove();
    [this.#steps, this.#pointed, this.#marking.locked] = [undefined, accents, false];
    this.#marking.onChoose = undefined;
    this.reply.replaceChildren();
    this.element.classList.remove("stepping");
    this.#draw();
    this.#board.reveal([]);
  }

  #close() {
    this.#point({});
  }

  /**
   * @param {string} question
   * @param {object} more
   * @param {string} doing
   */
  #ask(question, more, doing) {
    this.#close();
    return this.ask(this.asking, question, doing, more);
  }

  async #check() {
    const report = await this.#ask("verdict", {}, "Checking your marks");
    if (!report) return;
    this.#point({ trouble: report.wrong });
    if (report.verdict === "none") this.say("bad", "The puzzle has no solution.");
    else if (report.completable === false)
      this.say("bad", report.sentences.at(-1), ...this.finder("trouble"));
    else if (report.completable) this.say("good", "Your marks are right so far.");
    else this.say("plain", "There are no marks to check yet.");
  }

  async #nudge() {
    const steps = await this.#ask("hint", { nudge: true }, "Looking for a way on");
    if (steps) this.#tell(steps.at(-1));
  }

  /**
   * Shows a step that decides nothing.
   * @param {Step} step
   */
  #tell({ rule, text, evidence }) {
    const wrong = rule === "mistake" || rule === "no_solution";
    const accent = wrong ? "trouble" : rule === "ambiguous" ? "open" : "reason";
    this.#point({ [accent]: evidence });
    const finder = evidence.length ? this.finder(accent) : [];
    this.say(wrong ? "bad" : "plain", text, ...finder);
  }

  #chooseCell() {
    this.asking.drop();
    this.#close();
    this.#marking.onChoose = (cell) => this.#hint({ cell });
    this.say(
      "plain",
      "Choose the cell to ask about.",
      button("Never mind", () => this.#close()),
    );
    this.focus();
  }

  /** @param {{cell?: Cell}} about */
  async #hint(about) {
    /** @type {Step[] | undefined} */
    const found = await this.#ask("hint", about, "Looking for a reason");
    const last = found?.at(-1);
    if (!found || !last) return;
    if (last.walls.length + last.rooms.length === 0) return this.#tell(last);
    const steps = new Steps(this.#board, this.work.now, found);
    const apply = () => this.work.set(marked(this.work.now, ...found));
    const keep = this.#walk(steps, "Apply", apply, this.finder("decided", "reason"));
    steps.onMove = () => this.#board.scrollTo(steps.named);
    steps.goTo(`${found.length}`);
    keep.focus({ preventScroll: true });
  }

  async #explain() {
    const puzzle = unmarked(this.work.now);
    const found = await this.#ask("explain", { puzzle }, "Working through the puzzle");
    if (!found) return;
    const steps = new Steps(this.#board, puzzle, found.steps, found.end);
    const playOn = () => this.replace(steps.proved, "These are now your marks.");
    this.#walk(steps, "Play on from here", playOn, []);
    // The user's own marks are out of sight, so the board is free to move and shrink.
    this.#marking.locked = true;
    steps.onMove = () => this.#board.reveal(steps.named);
    steps.goTo("start");
    steps.focus();
  }

  /**
   * Shows steps, and gives the button that keeps what they prove.
   * @param {Steps} steps
   * @param {string} label
   * @param {() => void} keep
   * @param {HTMLElement[]} more  Further buttons.
   */
  #walk(steps, label, keep, more) {
    const closeAndKeep = () => {
      this.#close();
      keep();
    };
    const first = button(label, closeAndKeep, { class: "primary" });
    const buttons = row(
      first,
      ...more,
      button("Close", () => this.#close()),
    );
    this.reply.after(html("div", { class: "card stack walk" }, buttons, steps.element));
    this.#steps = steps;
    this.element.classList.toggle("stepping", steps.many);
    this.messages.scrollTop = 0;
    return first;
  }
}
