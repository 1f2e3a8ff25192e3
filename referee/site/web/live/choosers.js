// The ways in which a person picks a move. Neither knows any rules: it offers what it is given.
"use strict";

/**
 * @typedef {object} Position
 * @property {any[]} states the last two at least
 * @property {number[]} movers who is to move after each number of plies
 * @property {Move[]} legal
 * @property {(string | null)[]} illegal for each digit, why it is not allowed
 * @property {(number | null)[][][]} [squares] for each legal move, the row and column of each cell
 *     that it names. A whole column has no row, and a whole row no column.
 * @property {number | null} winner
 * @property {number[][]} winning_cells
 *
 * @typedef {object} ChooserOwner
 * @property {Summary} summary
 * @property {Position | null} position
 * @property {Move | null} hinted
 * @property {() => boolean} canMove
 * @property {() => boolean} isOver
 * @property {() => boolean} mustPass
 * @property {(move: Move) => void} play
 * @property {(why: string) => void} refuse
 * @property {() => void} show
 */

/** A button for each move that the game has, legal or not. */
class DigitChooser {
    /**
     * @param {ChooserOwner} owner
     * @param {number[]} digits
     */
    constructor(owner, digits) {
        this.owner = owner;
        this.digits = digits;
        this.element = html("div", { class: "move-buttons" });
        this.keys = "a digit moves";
    }

    reset() {}

    offers() {
        return new Map();
    }

    /** @param {number} move */
    buttonClass(move) {
        const { owner } = this;
        if (owner.isOver() || (owner.mustPass() && !isPass(owner.summary, move))) return "absent";
        return move === owner.hinted ? "primary" : null;
    }

    show() {
        const { owner } = this;
        refillIfChanged(this.element, this.digits.map((move) => html("button", {
            type: "button", name: `move-${move}`, class: this.buttonClass(move),
            "aria-disabled": String(!(owner.canMove() && owner.position?.legal.includes(move))),
            "aria-label": moveLabel(owner.summary, move), click: () => this.choose(move),
        }, isPass(owner.summary, move) ? "Pass" : move)));
    }

    /** @param {Element} board if it has a column for each move, the buttons go beneath those */
    alignWith(board) {
        const columns = [...board.querySelectorAll("[data-move]")]
            .map((column) => column.getBoundingClientRect());
        if (columns.length !== this.digits.length) return;
        const row = this.element.getBoundingClientRect();
        this.element.style.paddingLeft = `${columns[0].left - row.left}px`;
        this.element.style.paddingRight = `${row.right - columns[columns.length - 1].right}px`;
    }

    /** @param {number} move */
    choose(move) {
        const { position } = this.owner;
        if (!position || !this.owner.canMove()) return;
        if (position.legal.includes(move)) this.owner.play(move);
        else this.owner.refuse(`${position.illegal[move]}.`);
    }

    /** @param {Element} target */
    onClick(target) {
        const move = target.getAttribute("data-move");
        if (move) this.choose(Number(move));
    }

    /** @param {string} key */
    onKey(key) {
        if (/^[0-9]$/.test(key)) this.choose(Number(key));
        return /^[0-9]$/.test(key);
    }
}

/** A list of the legal moves, which typing, or clicking the cells that they name, narrows down. */
class ListChooser {
    /** @param {ChooserOwner} owner */
    constructor(owner) {
        this.owner = owner;
        /** @type {string[]} the cells clicked so far, each as "row,column" */
        this.picked = [];
        /** @type {HTMLInputElement} */
        this.box = html("input", {
            type: "search", placeholder: "Type a move", "aria-label": "Type a move",
            autocomplete: "off", autocapitalize: "none", spellcheck: "false", enterkeyhint: "go",
            input: () => owner.show(),
            keydown: (event) => event.key === "Enter" && this.chooseWord(this.box.value.trim()),
        });
        this.list = html("div", {
            class: "move-list", role: "group", "aria-label": "Legal moves", tabindex: -1,
        });
        this.element = html("div", { class: "chooser" }, this.box, this.list);
        this.keys = "/ starts typing a move and Enter plays it";
    }

    /** For a new position. */
    reset() {
        this.picked = [];
    }

    /** The person's moves that name these cells first, each with all the cells that it names. */
    choices(picked = this.picked) {
        const { position } = this.owner;
        if (!position || !this.owner.canMove()) return [];
        return position.legal
            .map((move, index) => ({ move, cells: position.squares?.[index].map(String) || [] }))
            .filter(({ cells }) => picked.every((cell, index) => cells[index] === cell));
    }

    /** How the board marks each cell that has a part in the choice. */
    offers() {
        const choices = this.choices();
        /** @type {Map<string, string>} */
        const offers = new Map(choices.map(({ cells }) => [cells[this.picked.length], "offered"]));
        for (const cell of choices.find(({ move }) => move === this.owner.hinted)?.cells || []) {
            offers.set(cell, `${offers.get(cell) || ""} hinted`);
        }
        for (const cell of this.picked) offers.set(cell, "picked");
        return offers;
    }

    show() {
        const { owner } = this;
        const typed = this.box.value.trim().toLowerCase();
        const moves = this.choices().map(({ move }) => move)
            .filter((move) => String(move).toLowerCase().startsWith(typed));
        const hadFocus = this.list.contains(document.activeElement);
        refillIfChanged(this.list, moves.map((move) => html("button", {
            type: "button", name: `move-${move}`, class: move === owner.hinted ? "primary" : null,
            click: () => this.play(move),
        }, move)), owner.canMove() && moves.length === 0 &&
            html("p", { class: "muted" }, "No legal move starts like that."));
        if (hadFocus && !this.list.contains(document.activeElement)) {
            this.list.focus({ preventScroll: true });
        }
    }

    alignWith() {}

    /** @param {Move} move */
    play(move) {
        this.box.value = "";
        this.owner.play(move);
    }

    /** @param {string} word in either case, unless the case tells two moves apart */
    chooseWord(word) {
        if (!word || !this.owner.canMove()) return;
        const alike = this.choices([]).map(({ move }) => move)
            .filter((move) => String(move).toLowerCase() === word.toLowerCase());
        const move = alike.length === 1 ? alike[0] : alike.find((one) => String(one) === word);
        if (move !== undefined) this.play(move);
        else this.owner.refuse(`${word} is not a legal move here. The list has those that are.`);
    }

    /** @param {string[]} picked */
    pick(picked) {
        const choices = this.choices(picked);
        if (choices.length === 1 && choices[0].cells.length === picked.length) {
            this.play(choices[0].move);
            return;
        }
        this.picked = picked;
        this.box.value = "";
        this.owner.refuse("");
        this.owner.show();
    }

    /** @param {Element} target */
    onClick(target) {
        const cell = target.closest("[data-place]")?.getAttribute("data-place");
        if (!cell || !this.owner.canMove()) return;
        const isOffered = (/** @type {string[]} */ picked) => this.choices(picked).length > 0;
        if (isOffered([...this.picked, cell])) this.pick([...this.picked, cell]);
        else if (!this.picked.includes(cell) && isOffered([cell])) this.pick([cell]);
        else if (this.picked.length > 0) this.pick([]);
        else if (this.choices().every(({ cells }) => cells.length === 0)) {
            this.owner.refuse("Choose your move from the list.");
        } else this.owner.refuse("No move starts there. The list has the legal ones.");
    }

    /** @param {string} key */
    onKey(key) {
        const isDigit = /^[0-9]$/.test(key);
        const choices = this.choices([]);
        if (key === "Escape" && this.picked.length > 0) this.pick([]);
        else if (isDigit && choices.every(({ move }) => /^[0-9]$/.test(String(move)))) {
            this.chooseWord(key);
        } else if (key === "/") this.box.focus();
        else {
            if (isDigit) this.box.focus(); // the key goes on, into the box
            return false;
        }
        return true;
    }
}
