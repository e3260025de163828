// Playing Hexiom.

import { button, row } from "../../core/page/dom.js";
import { dialog, labelled, numberField } from "./dialogs.js";
import { HexiomBoard } from "./hexiom-board.js";
import { help, View } from "./view.js";
import { load, save } from "./work.js";

/** @import { Level, Notes } from "./hexiom-board.js" */

const FIRST_EDGE = 3;

/** @param {string} title */
export const views = (title) => [new Hexiom(title)];

/** @extends {View<Level | null>} */
class Hexiom extends View {
  #board = new HexiomBoard((first, second) => this.#swap(first, second));
  /** @type {Notes} */
  #notes = {};

  /** @param {string} title */
  constructor(title) {
    super("hexiom", title, null);
    this.heading.textContent = title;
    this.arrange(
      this.#board.element,
      [
        this.heading,
        row(
          this.undoButton,
          this.redoButton,
          button("Hint", () => this.#hint()),
          button("Solve", () => this.#solve()),
        ),
      ],
      [
        row(
          button("New level…", () => this.#chooseNew(), { class: "primary" }),
          this.openButton,
          button("Shuffle", () => this.#shuffle(this.asking, false)),
        ),
        help(
          "Move the tiles until each touches as many tiles as its number says. A " +
            "satisfied tile is green and has a tick. A cell with a padlock cannot move.",
          "Drag a tile to another cell, or tap one and then the other. On the board, " +
            "arrows move and Space picks up or puts down. Ctrl+Z undoes, Ctrl+Y redoes.",
        ),
      ],
    );
  }

  /** @param {Level} level */
  open(level, again = false) {
    /** @param {Level | null} each */
    const bare = (each) => JSON.stringify({ ...each, layout: null });
    if (!again || bare(level) !== bare(this.work.now)) this.work.set(level);
  }

  reset() {
    this.#notes = {};
    this.#board.release();
    this.#draw({});
  }

  async judge() {
    const puzzle = this.work.now;
    if (!puzzle) return this.#make(this.judging, FIRST_EDGE);
    if (!puzzle.layout) return this.#shuffle(this.judging, true);
    const found = await this.judging.ask("hexiom/rules", { puzzle }, "Checking");
    if (!found) return;
    /** @type {{cell: number[] | null, text: string}[]} */
    const faults = found.faults;
    const unsatisfied = new Set(faults.flatMap(({ cell }) => (cell ? `${cell}` : [])));
    this.#draw({ unsatisfied });
    if (found.solved) {
      const another = button("Another level…", () => this.#chooseNew());
      this.solved("Solved. Every tile is satisfied.", another);
    } else {
      const count =
        unsatisfied.size === 1 ? "1 tile is" : `${unsatisfied.size} tiles are`;
      const others = faults.flatMap(({ cell, text }) => (cell ? [] : text));
      this.judged("plain", `${count} not satisfied yet.`, ...others);
    }
  }

  /** @param {Notes} notes */
  #draw(notes) {
    Object.assign(this.#notes, notes);
    if (this.work.now) this.#board.draw(this.work.now, this.#notes);
  }

  /**
   * @param {number[]} first
   * @param {number[]} second
   */
  #swap([x, y], [toX, toY]) {
    const level = structuredClone(this.work.now);
    const rows = level?.layout;
    if (!rows) return;
    [rows[y][x], rows[toY][toX]] = [rows[toY][toX], rows[y][x]];
    this.work.set(level);
  }

  async #hint() {
    const puzzle = this.work.now;
    const hint = await this.asking.ask("hexiom/hint", { puzzle }, "Looking for a move");
    if (!hint || !puzzle) return;
    if (!hint.cell) return this.say(hint.rule === "solved" ? "good" : "bad", hint.text);
    this.#draw({
      moved: [`${hint.cell}`, `${hint.other}`],
      reasons: hint.because.map(String),
    });
    const apply = () => {
      this.work.set({ ...puzzle, layout: hint.after });
      this.focus();
    };
    this.say("plain", hint.text, button("Apply", apply, { class: "primary" }));
  }

  async #solve() {
    const body = { puzzle: this.work.now };
    const solved = await this.asking.ask("hexiom/solve", body, "Solving");
    if (solved) this.work.set(solved);
    else if (solved === null) this.say("bad", "This level has no solution.");
  }

  /**
   * @param {import("./server.js").Line} line
   * @param {boolean} amends
   */
  async #shuffle(line, amends) {
    const level = await line.ask(
      "hexiom/shuffle",
      { puzzle: this.work.now },
      "Shuffling",
    );
    if (level) this.work.set(level, amends);
  }

  /**
   * @param {import("./server.js").Line} line
   * @param {number} edge
   */
  async #make(line, edge) {
    const level = await line.ask("hexiom/new", { edge }, "Making a level");
    if (level) this.work.set(level);
  }

  #chooseNew() {
    const edge = numberField(load("hexiom/new") ?? FIRST_EDGE, 2, 10);
    const submit = () => {
      save("hexiom/new", edge.valueAsNumber);
      this.#make(this.asking, edge.valueAsNumber);
    };
    dialog("New level", [labelled("Cells along an edge, 2 to 10", edge)], {
      label: "Make it",
      submit,
    });
  }
}
