// Setting Nurikabe: type clues, and see at once what follows from them.

import { button, html, isShortcut, row } from "../../core/page/dom.js";
import { Board, legend, marked, unmarked } from "../../nurikabe/_page/board.js";
import { labelled, numberField } from "./dialogs.js";
import { exportDialog } from "./nurikabe-export.js";
import { help, View } from "./view.js";
import { load, save } from "./work.js";

/** @import { Accents, Marks, Puzzle } from "../../nurikabe/_page/board.js" */

const BLANK = unmarked({ name: "", width: 7, height: 7, clues: [], marks: "" });
// A digit that comes later than this starts a new number.
const TYPING_MS = 1500;
const MOST_DIGITS = 5;

/** @extends {View<Puzzle>} */
export class Setting extends View {
  #board = new Board();
  #width = numberField(1, 1, 100);
  #height = numberField(1, 1, 100);
  #name = html("input", { type: "text", maxlength: 200, size: 8 });
  #draft = html("input", {
    type: "checkbox",
    checked: load("nurikabe/draft") === true,
  });
  /** The last digit typed. */
  #typed = { where: "", when: 0 };

  /**
   * @param {string} title
   * @param {() => void} play
   */
  constructor(title, play) {
    super("nurikabe/set", title, BLANK);
    this.#board.element.classList.add("setting");
    this.#board.element.addEventListener("keydown", (event) => {
      if (!isShortcut(event) && this.#type(event.key)) event.preventDefault();
    });
    this.#follow(this.#name, (puzzle) => ({ ...puzzle, name: this.#name.value }));
    this.#follow(this.#width, (puzzle) => this.#resized(puzzle));
    this.#follow(this.#height, (puzzle) => this.#resized(puzzle));
    this.#draft.addEventListener("change", () => {
      save("nurikabe/draft", this.#draft.checked);
      this.refresh();
    });
    // The keyboard has these keys already, so Tab passes them by.
    const keys = [..."1234567890?"].map((key) => button(key, () => this.#type(key)));
    keys.push(button("⌫", () => this.#type("Delete"), { "aria-label": "Remove clue" }));
    for (const key of keys) key.tabIndex = -1;
    const keypad = { class: "keypad", role: "group", "aria-label": "Clue" };
    const draft = html(
      "label",
      { class: "tick" },
      this.#draft,
      "Draft: more clues to come",
    );
    this.arrange(
      this.#board.element,
      [html("div", keypad, ...keys), row(draft, this.undoButton, this.redoButton)],
      [
        row(
          labelled("Width", this.#width),
          labelled("Height", this.#height),
          labelled("Title", this.#name),
        ),
        row(
          button("Play it", play, { class: "primary" }),
          this.openButton,
          button("Export…", () => exportDialog(this.work.now)),
          button("Clear", () => this.work.set({ ...this.work.now, clues: [] })),
        ),
        legend("open", "trouble"),
        help(
          "Choose a cell with a click or the arrows, and type its clue. ? is an island " +
            "of any size, and Delete removes a clue. Ctrl+Z undoes, Ctrl+Y redoes.",
          "The board shows the cells that are the same in all solutions. In a draft, " +
            "islands may still lack a clue, so it shows those that stay the same " +
            "whatever clues you add.",
        ),
      ],
    );
  }

  /** @param {Puzzle} puzzle */
  open(puzzle) {
    this.work.set(unmarked(puzzle));
  }

  reset() {
    this.#fillFields();
    this.#draw(null, {});
  }

  async judge() {
    const body = { puzzle: this.work.now };
    if (body.puzzle.clues.length === 0) {
      return this.judged("plain", "Choose a cell, and type its clue.");
    }
    if (this.#draft.checked) {
      const draft = await this.judging.ask(
        "nurikabe/draft",
        body,
        "Checking the draft",
      );
      if (!draft) return;
      /** @type {{x: number, y: number}[]} */
      const clash = draft.clash;
      this.#draw(draft.forced, { trouble: clash.map(({ x, y }) => [x, y]) });
      const repair = draft.forced ? [] : [this.#repairButton()];
      return this.judged(draft.forced ? "plain" : "bad", ...draft.sentences, ...repair);
    }
    // Each answer says more than the one before, and takes longer.
    const count = await this.judging.ask("nurikabe/count", body, "Solving");
    if (count === undefined) return;
    if (count === 0) {
      const asDraft = button("View as a draft", () => this.#draft.click());
      const title = html("strong", {}, "No solution");
      const why = "While clues are still missing, the draft view says more.";
      return this.judged("bad", title, why, row(asDraft, this.#repairButton()));
    }
    const title = html(
      "strong",
      {},
      count === 1 ? "One solution" : "Several solutions",
    );
    if (count === 1) this.judged("good", title);
    else this.judged("warn", title, this.#repairButton());
    const quick = await this.judging.ask(
      "nurikabe/verdict",
      body,
      "Looking at each cell",
    );
    if (!quick) return;
    this.#report(quick);
    const doing = count === 1 ? "Rating it" : "Looking for edits";
    const full = await this.judging.ask("nurikabe/advice", body, doing);
    if (full) this.#report(full);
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
    this.judged("warn", title, differ, ...told, ...buttons, this.#repairButton());
  }

  /**
   * @param {Marks | null} forced
   * @param {Accents} accents
   */
  #draw(forced, accents) {
    this.#board.draw(forced ? marked(this.work.now, forced) : this.work.now, accents);
  }

  #repairButton() {
    return button("Repair", async () => {
      const body = { puzzle: this.work.now };
      const found = await this.asking.ask("nurikabe/repair", body, "Repairing");
      if (found) this.#adopt(found.puzzle, ...found.edits);
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string[]} edits
   */
  #adopt(puzzle, ...edits) {
    this.work.set(puzzle);
    this.#board.focus();
    this.say("plain", `Done, and Undo takes it back:\n${edits.join("\n")}`);
  }

  /**
   * Says whether the key means anything here.
   * @param {string} key
   */
  #type(key) {
    if (!/^([0-9?. ]|Backspace|Delete)$/.test(key)) return false;
    const [puzzle, [x, y]] = [this.work.now, this.#board.cursor];
    const old = puzzle.clues.find((clue) => clue[0] === x && clue[1] === y);
    const [digit, size] = [/\d/.test(key), old?.[2] ?? ""];
    const goesOn =
      digit &&
      this.#typed.where === `${x},${y},${size}` &&
      Date.now() - this.#typed.when < TYPING_MS &&
      size.length < MOST_DIGITS &&
      Number(size + key) <= puzzle.width * puzzle.height;
    const text = goesOn ? size + key : /^[1-9?]$/.test(key) ? key : "";
    this.#typed = { where: digit && text ? `${x},${y},${text}` : "", when: Date.now() };
    const clues = puzzle.clues.filter((clue) => clue !== old);
    if (text) clues.push([x, y, text]);
    clues.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    this.work.set({ ...puzzle, clues }, goesOn);
    return true;
  }

  /**
   * Each key in a field edits the puzzle as it was before the first, so the 1 of a
   * width of 12 costs no clues, and one Undo takes it all back.
   * @param {HTMLInputElement} field
   * @param {(puzzle: Puzzle) => Puzzle} edited
   */
  #follow(field, edited) {
    let [before, after] = [BLANK, { ...BLANK }];
    field.addEventListener("input", () => {
      if (!field.checkValidity()) return;
      const goesOn = this.work.now === after;
      if (!goesOn) before = this.work.now;
      after = edited(before);
      this.work.set(after, goesOn);
      if (this.work.now.clues.length < before.clues.length) {
        this.say("warn", "Some clues fell outside the board. Undo brings them back.");
      }
    });
    field.addEventListener("change", () => {
      if (!field.checkValidity()) this.say("warn", "A side has from 1 to 100 cells.");
      this.#fillFields();
    });
  }

  /** @param {Puzzle} puzzle */
  #resized(puzzle) {
    const [width, height] = [this.#width.valueAsNumber, this.#height.valueAsNumber];
    const clues = puzzle.clues.filter(([x, y]) => x <= width && y <= height);
    return unmarked({ ...puzzle, width, height, clues });
  }

  #fillFields() {
    const { name, width, height } = this.work.now;
    [this.#width.value, this.#height.value] = [`${width}`, `${height}`];
    this.#name.value = name;
  }
}
