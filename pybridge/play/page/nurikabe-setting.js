// Setting Nurikabe: type clues, and see at once what follows from them.

import { button, html, isShortcut } from "../../core/page/dom.js";
import { Board, legend, marked, unmarked } from "../../nurikabe/_page/board.js";
import { exportDialog } from "./dialogs.js";
import { View } from "./view.js";
import { load, save } from "./work.js";

/** @import { Accents, Marks, Puzzle } from "../../nurikabe/_page/board.js" */

const BLANK = unmarked({ name: "", width: 7, height: 7, clues: [], marks: "" });
// A digit that comes later than this starts a new number.
const TYPING_MS = 1500;
// The rating and the suggested edits are extras: a first try, and a patient one.
const [ADVICE_SECONDS, PATIENT_SECONDS] = [30, 110];

/** @extends {View<Puzzle>} */
export class Setting extends View {
  #board = new Board();
  /** Each has the name of its part of the puzzle. @type {HTMLInputElement[]} */
  #fields = ["name", "width", "height"].map((name) => this.part(`[name=${name}]`));
  #draft = this.part("[name=draft]");
  /** The number that a further digit would go on with. */
  #typed = { cell: "", size: "", when: 0 };
  /** The field that is changing the puzzle just now. @type {HTMLElement | undefined} */
  #source;

  /** @param {() => void} play */
  constructor(play) {
    super("nurikabe/set", BLANK);
    this.#board.element.classList.add("setting");
    this.#board.element.addEventListener("keydown", (event) => {
      if (!isShortcut(event) && this.#type(event.key)) event.preventDefault();
    });
    for (const field of this.#fields) this.#follow(field);
    this.#draft.checked = load("nurikabe/draft") === true;
    this.#draft.addEventListener("change", () => {
      save("nurikabe/draft", this.#draft.checked);
      this.refresh();
    });
    // The keyboard has these keys already, so Tab passes them by.
    const keys = [..."1234567890?"].map((key) => button(key, () => this.#type(key)));
    keys.push(button("⌫", () => this.#type("Delete"), { "aria-label": "Remove clue" }));
    for (const key of keys) key.tabIndex = -1;
    this.part(".keypad").append(...keys);
    this.part("details").before(legend("open", "trouble"));
    this.arrange(this.#board.element, {
      clear: () => this.replace({ ...this.work.now, clues: [] }, "Cleared."),
      repair: () => this.#repair(),
      export: () => exportDialog(this.work.now),
      play,
    });
  }

  /** @param {Puzzle} puzzle */
  open(puzzle) {
    this.replace(unmarked(puzzle), "Opened the puzzle in place of your draft.");
  }

  subject() {
    return { ...this.work.now, name: "", draft: this.#draft.checked };
  }

  refresh() {
    super.refresh();
    this.#fillFields();
  }

  reset() {
    this.#draw(null, {});
  }

  async judge() {
    if (this.work.now.clues.length === 0) {
      return this.judged("plain", "Choose a cell, and type its clue.");
    }
    if (this.#draft.checked) return this.#judgeDraft();
    // Each answer says more than the one before, and takes longer.
    const count = await this.ask(this.judging, "count", "Solving");
    if (count === undefined) return;
    if (count === 0) {
      const asDraft = button("View as a draft", () => this.#draft.click());
      const why = "While clues are still missing, the draft view says more.";
      return this.judged("bad", html("strong", {}, "No solution"), why, asDraft);
    }
    if (count === 1) this.judged("good", html("strong", {}, "One solution"));
    else this.judged("warn", html("strong", {}, "Several solutions"));
    const quick = await this.ask(this.judging, "verdict", "Looking at each cell");
    if (!quick) return;
    this.#report(quick);
    this.#advise(count === 1 ? "Rating it" : "Looking for edits", ADVICE_SECONDS);
  }

  async #judgeDraft() {
    const draft = await this.ask(this.judging, "draft", "Checking the draft");
    if (!draft) return;
    /** @type {{x: number, y: number}[]} */
    const clash = draft.clash;
    this.#draw(draft.forced, { trouble: clash.map(({ x, y }) => [x, y]) });
    this.judged(draft.forced ? "plain" : "bad", ...draft.sentences);
    if (
      draft.forced &&
      (await this.ask(this.judging, "count", "Seeing if it is finished")) === 1
    ) {
      const title = html("strong", {}, "Finished: these clues have one solution");
      const leave = button("Show the solution and its rating", () =>
        this.#draft.click(),
      );
      this.judged("good", title, leave);
    }
  }

  /**
   * @param {string} doing
   * @param {number} seconds
   */
  async #advise(doing, seconds) {
    const report = await this.ask(this.judging, "advice", doing, { seconds });
    if (!report) return;
    this.#report(report);
    if (!report.cut_short) return;
    const longer = button("Try for longer", () => {
      longer.remove();
      this.#advise(doing, PATIENT_SECONDS);
    });
    this.verdict.firstElementChild?.append(longer);
  }

  /** @param {any} report  As `check --json` prints it, but each edit has its puzzle. */
  #report({ verdict, sentences, common, ambiguous, edits, rating }) {
    /** @type {string[]} */
    const said = sentences.map((/** @type {string} */ text) =>
      text.replaceAll("_", " "),
    );
    this.#draw(common, { open: ambiguous });
    if (verdict === "unique") {
      const score = rating ? `, rating ${rating.score} of 100` : "";
      const title = html("strong", {}, `One solution${score}`);
      return this.judged("good", title, ...said.slice(1));
    }
    /** @type {{text: string, puzzle: Puzzle}[]} */
    const offered = edits;
    const buttons = offered.map(({ text, puzzle }) =>
      button(text, () => this.#adopt(puzzle, text)),
    );
    // The first two sentences speak of the boards that the command line prints.
    const told = said.slice(2).map((text) => text.split("\n")[0]);
    const title = html("strong", {}, "Several solutions");
    const differ = "They differ in the striped cells.";
    this.judged("warn", title, differ, ...told, ...buttons);
  }

  /**
   * @param {Marks | null} forced
   * @param {Accents} accents
   */
  #draw(forced, accents) {
    this.#board.draw(forced ? marked(this.work.now, forced) : this.work.now, accents);
  }

  async #repair() {
    this.reply.replaceChildren();
    const found = await this.ask(this.asking, "repair", "Repairing");
    if (found?.edits.length) this.#adopt(found.puzzle, ...found.edits);
    else if (found) this.say("plain", "It has one solution, so it needs no repair.");
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string[]} edits
   */
  #adopt(puzzle, ...edits) {
    this.focus();
    this.replace({ ...puzzle, name: this.work.now.name }, `Done: ${edits.join(" ")}`);
  }

  /**
   * Says whether the key means anything here.
   * @param {string} key
   */
  #type(key) {
    if (!/^([0-9?. ]|Backspace|Delete)$/.test(key)) return false;
    const [puzzle, [x, y], last] = [this.work.now, this.#board.cursor, this.#typed];
    const old = puzzle.clues.find((clue) => clue[0] === x && clue[1] === y);
    const [cell, when, isDigit] = [`${x},${y}`, Date.now(), /\d/.test(key)];
    const goesOn =
      isDigit &&
      last.cell === cell &&
      last.size === old?.[2] &&
      when - last.when < TYPING_MS;
    const size = goesOn ? last.size + key : isDigit || key === "?" ? key : "";
    const most = puzzle.width * puzzle.height;
    if (isDigit && !(Number(size) >= 1 && Number(size) <= most)) {
      last.cell = "";
      const range = `a clue on this board is from 1 to ${most}`;
      this.say("warn", `${size} was not entered: ${range}.`);
      return true;
    }
    const typed = { cell: isDigit ? cell : "", size, when };
    this.#typed = goesOn ? Object.assign(last, typed) : typed;
    const clues = puzzle.clues.filter((clue) => clue !== old);
    if (size) clues.push([x, y, size]);
    clues.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    this.work.set({ ...puzzle, clues }, this.#typed);
    return true;
  }

  /**
   * Until the user leaves a field, each key in it edits the puzzle as it was before
   * the first. So the 1 of a width of 12 costs no clues, and one Undo takes all back.
   * @param {HTMLInputElement} field
   */
  #follow(field) {
    field.addEventListener("input", () => {
      const [before, valid] = [this.work.before(field), field.checkValidity()];
      const value = field.type === "number" ? field.valueAsNumber : field.value;
      const after = valid ? { ...before, [field.name]: value } : before;
      const clues = after.clues.filter(
        ([x, y]) => x <= after.width && y <= after.height,
      );
      this.#source = field;
      this.work.set(unmarked({ ...after, clues }), field);
      this.#source = undefined;
      if (clues.length < before.clues.length) {
        this.say("warn", "Some clues fell outside the board. Undo brings them back.");
      } else if (!valid && field.value) {
        this.say("warn", "A side has from 1 to 100 cells.");
      }
    });
    field.addEventListener("blur", () => {
      if (this.work.gesture === field) this.work.gesture = undefined;
      this.#fillFields();
    });
  }

  #fillFields() {
    for (const field of this.#fields) {
      if (field !== this.#source) field.value = Reflect.get(this.work.now, field.name);
    }
  }
}
