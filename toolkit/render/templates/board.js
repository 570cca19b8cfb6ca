// The figure on the page: its boxes, their names and marks, and moving among them.
"use strict";

/** @param {HTMLInputElement} box */
function nameOf(box) {
  return box.dataset.name ?? "";
}

class Board {
  /**
   * @param {HTMLElement} element
   * @param {Puzzle} puzzle
   */
  constructor(element, puzzle) {
    this.puzzle = puzzle;
    this.boxes = [...element.querySelectorAll("input")];
    /** @type {Element[]} */
    this.cells = [...element.querySelectorAll(".cell")];
    this.labels = this.describe(element);
    this.chosen = this.boxes[0];
    const seen = new Set(Object.keys(puzzle.given));
    for (const box of this.boxes) {
      // A box that was truly read-only would swallow the key, and stop a word being typed through it.
      box.setAttribute("aria-readonly", String(nameOf(box) in puzzle.given));
      box.parentElement?.classList.toggle("given", nameOf(box) in puzzle.given);
      // One stop for each letter, or Tab would take all day to cross a codeword.
      box.tabIndex = seen.has(nameOf(box)) ? -1 : 0;
      seen.add(nameOf(box));
    }
  }

  /**
   * What a screen reader calls each box.
   * @param {HTMLElement} element
   */
  describe(element) {
    const { style, named } = this.puzzle;
    // A skeleton numbers its own rows, from the first step, so here they are lines.
    const [part, piece] = style === "message" ? ["word", "letter"] : style === "squares" ? ["row", "column"] : ["line", "box"];
    const parts = [...element.querySelectorAll(style === "message" ? ".word" : ".line")];
    return parts
      .filter((each) => style === "squares" || each.querySelector("input") || /\d/.test(each.textContent ?? ""))
      .flatMap((each, number) =>
        [...each.querySelectorAll("input")].map((box, at) => {
          const place = style === "squares" ? box.closest("td")?.cellIndex ?? at : at;
          const name = named.includes(nameOf(box)) ? nameOf(box) : "Missing digit";
          return `${name}, ${part} ${number + 1}, ${piece} ${place + 1}`;
        }),
      );
  }

  /**
   * @param {Entries} entries
   * @param {{wrong: string[], twice: string[], barred: string[], hinted: string[], failing: Failure[]}} marks
   */
  draw(entries, { wrong, twice, barred, hinted, failing }) {
    const unsound = new Set(failing.flatMap(({ cells }) => cells).map((at) => this.cells[at]));
    const ends = new Set(failing.map(({ cells }) => this.cells[Math.max(...cells)]));
    for (const cell of this.cells) {
      cell.classList.toggle("unsound", unsound.has(cell));
      cell.classList.toggle("end", ends.has(cell));
    }
    for (const [at, box] of this.boxes.entries()) {
      const name = nameOf(box);
      const cell = /** @type {HTMLElement} */ (box.parentElement);
      box.value = entries[name] ?? "";
      cell.style.setProperty("--length", String(box.value.length || 1));
      cell.classList.toggle("same", name === nameOf(this.chosen));
      cell.classList.toggle("chosen", box === this.chosen);
      cell.classList.toggle("wrong", wrong.includes(name));
      cell.classList.toggle("clash", twice.includes(name) || barred.includes(name));
      cell.classList.toggle("hinted", hinted.includes(name));
      const faults = [
        wrong.includes(name) && "wrong",
        twice.includes(name) && "used twice",
        barred.includes(name) && "against the rules",
        ...failing.map(({ where, cells }) => cells.some((x) => this.cells[x] === cell) && `${where} does not add up`),
      ].filter(Boolean);
      const label = [this.labels[at], name in this.puzzle.given && "given", ...faults];
      box.setAttribute("aria-label", label.filter(Boolean).join(", "));
      box.setAttribute("aria-invalid", String(faults.length > 0));
    }
  }

  /**
   * The box so many on in reading order, or the chosen one if there is none.
   * @param {number} count
   */
  along(count) {
    return this.boxes[this.boxes.indexOf(this.chosen) + count] ?? this.chosen;
  }

  /**
   * The nearest box in the line above (-1) or below (1). A message wraps, so this goes by what is on screen.
   * @param {number} direction
   */
  vertically(direction) {
    const from = this.chosen.getBoundingClientRect();
    let [best, least] = [this.chosen, Infinity];
    for (const box of this.boxes) {
      const to = box.getBoundingClientRect();
      const [down, aside] = [(to.top - from.top) * direction, Math.abs(to.left - from.left)];
      // In a crossword it keeps to its column, and jumps the black squares.
      const distance = this.puzzle.style === "squares" ? aside * 1000 + down : down * 1000 + aside;
      if (down > from.height / 2 && distance < least) [best, least] = [box, distance];
    }
    return best;
  }

  /** The first empty box after the chosen one, going round to the start. */
  nextEmpty() {
    const at = this.boxes.indexOf(this.chosen) + 1;
    return [...this.boxes.slice(at), ...this.boxes.slice(0, at)].find((box) => !box.value);
  }
}
