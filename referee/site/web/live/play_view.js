// Draws a Match. Each part has a fixed place, and is drawn anew only when it has changed.
"use strict";

class PlayView {
    /** @param {Match} match */
    constructor(match) {
        this.match = match;
        const { summary } = match;
        const digits = boardOf(summary).digits?.(summary.options);
        /** @type {DigitChooser | ListChooser} */
        this.chooser = digits ? new DigitChooser(match, digits) : new ListChooser(match);
        this.board = html("div", {
            class: "board", click: (event) => this.chooser.onClick(event.target),
        });
        this.status = html("h2", { role: "status" });
        this.remark = html("div", { class: "remark", "aria-live": "polite" });
        this.actions = html("div", { class: "actions" });
        this.table = html("section", { class: "card playing" },
            this.status, this.board, this.chooser.element, this.remark, this.actions,
            html("p", { class: "footnote" },
                `Keys: ${this.chooser.keys}, H asks for a hint, U takes a move back.`));
        /** @type {Child[]} */
        this.said = [];
        this.shown = this.said; // unless remarkText has something else
        this.menu = new OpponentMenu((opponent) => match.changeOpponent(opponent));
        this.seats = [1, 2].map((seat) =>
            html("input", { type: "radio", name: "seat", change: () => match.restart(seat) }));

        // An engine can answer between the two halves of a double click.
        for (const part of [this.board, this.chooser.element]) {
            part.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(),
                { capture: true });
        }
        this.menu.element.addEventListener("keydown", (event) => this.onMenuKey(event));
        this.resizes = new ResizeObserver(() => {
            this.show(); // a board may be laid out for the screen's width
            this.fitBoard();
        });
        this.resizes.observe(this.board);
    }

    /** @param {KeyboardEvent} event A closed menu would take a letter for a choice of opponent. */
    onMenuKey(event) {
        if (!/^\S$/u.test(event.key) || event.ctrlKey || event.altKey || event.metaKey) return;
        if (!this.match.onKey(event) && document.activeElement !== this.menu.element) return;
        event.preventDefault();
    }

    layout() {
        const { about } = this.match.summary;
        const seats = this.seats.map((input, index) => html("label", {},
            input, playerMark(index + 1), index === 0 ? "Move first" : "Move second"));
        return html("div", { class: "play" }, this.table, html("div", { class: "stack" },
            card("Set up", html("label", { for: "opponent", class: "muted" }, "Opponent"),
                this.menu.element, html("div", { class: "choices" }, seats),
                html("p", { class: "footnote" }, "You have no clock, and nothing is recorded. " +
                    "A new game meets an entry's latest version.")),
            about && card("Rules", rulesText(about))));
    }

    name() {
        return html("bdi", {}, opponentName(this.match.summary, this.match.engine.opponent));
    }

    /** @returns {Child[]} */
    statusText() {
        const { match } = this;
        const { position, awaited, seat } = match;
        if (match.obstacle()) return [this.name(), " cannot play"];
        if (!position) return [match.isBusy ? "Setting up…" : "The game cannot be shown"];
        if (match.answer?.isExcused) return [this.name(), " cannot go on"];
        if (match.answer?.fault) return ["You win: ", this.name(), " faulted"];
        if (position.winner === 0) return ["A draw"];
        if (position.winner === seat) return ["You win!"];
        if (position.winner) return [this.name(), " wins"];
        if (awaited?.place) return [`You are number ${awaited.place} in the queue`];
        if (match.mustPass()) return [playerMark(seat), " You must pass"];
        if (match.isOurTurn()) {
            const again = match.isOursAfter(match.moves.length - 1) ? " again" : "";
            return [playerMark(seat), ` Your move${again}`];
        }
        const doing = awaited?.progress === "starting" ? " is starting…" : " is thinking…";
        return [playerMark(3 - seat), " ", this.name(), match.isBusy ? doing : " has not moved"];
    }

    /** @returns {Child[]} */
    remarkText() {
        const { match } = this;
        const { entry } = match.engine.opponent;
        const obstacle = match.obstacle();
        if (obstacle) {
            return [html("p", { class: "fault" }, `It ${obstacle}. Choose another opponent.`),
                entry && match.summary.byName.has(entry) &&
                    html("a", { href: address("entry", entry) }, "Its page says more")];
        }
        if (match.awaited?.place) {
            return [html("p", { class: "muted" },
                "The server is busy with other games. Keep this page open to keep your place.")];
        }
        if (this.said.some(Boolean) || match.moves.length > 0) return this.said;
        return [html("p", { class: "muted" }, "You are playing ", this.name(),
            ". Set up has other opponents.")];
    }

    /** @param {Position} position */
    showBoard(position) {
        const { match } = this;
        const scene = {
            options: match.summary.options, states: position.states, isOver: match.isOver(),
            winningCells: position.winning_cells, offers: this.chooser.offers(),
            names: [1, 2].map((seat) => seat === match.seat ? "You" : "Opponent"),
        };
        const drawn = boardOf(match.summary).draw(scene);
        const lawn = drawn.querySelector(".lawn");
        if (lawn) drawn.prepend(html("div", { class: "lawn-window" }, lawn));
        refillIfChanged(this.board, drawn);
        if (drawn.isConnected) this.fitBoard();
    }

    /** After the board or its room has changed. On a phone, a long lawn scrolls to the person. */
    fitBoard() {
        this.chooser.alignWith(this.board);
        const frame = this.board.querySelector(".lawn-window");
        const ball = frame?.querySelector(`.piece.p${this.match.seat}`);
        if (!frame || !ball) return;
        frame.scrollTop += ball.getBoundingClientRect().top - frame.getBoundingClientRect().top -
            frame.clientHeight / 2;
    }

    showActions() {
        const { match } = this;
        /** @type {[string, boolean, () => void][]} */
        const actions = [
            ["Hint", match.canMove(), () => match.hint()],
            ["Undo", match.undoPoint() >= 0, () => match.undo()],
            ["New game", true, () => match.restart()],
        ];
        refillIfChanged(this.actions, actions.map(([name, isAllowed, click]) =>
            html("button", { type: "button", name, "aria-disabled": `${!isAllowed}`, click },
                name)));
    }

    showRemark() {
        const parts = this.remarkText();
        // What is said is built once, so it is compared by identity and keeps its listeners.
        if (parts !== this.said) refillIfChanged(this.remark, parts);
        else if (this.shown !== parts) fill(this.remark, parts).scrollTop = 0;
        this.shown = parts;
    }

    show() {
        const { match } = this;
        this.table.classList.toggle("forfeited", Boolean(match.answer?.fault));
        this.board.classList.toggle("playable", match.canMove());
        if (match.position) this.showBoard(match.position);
        refillIfChanged(this.status, this.statusText());
        this.chooser.show();
        this.showRemark();
        this.showActions();
        this.menu.show(match.summary, match.engine.opponent);
        this.seats[match.seat - 1].checked = true;
    }

    /** Brings the board and the remark into sight, unless they are. */
    reveal() {
        this.table.scrollIntoView({ block: "nearest" });
    }

    /** @param {...(Child | Child[])} parts in place of the last remark */
    say(...parts) {
        this.said = parts.flat();
        this.showRemark();
    }

    /**
     * @param {unknown} problem
     * @param {() => void} retry
     */
    sayProblem(problem, retry) {
        this.say(html("p", { class: "fault" }, problemText(problem), " ",
            html("button", { type: "button", class: "link", click: retry }, "Try again")));
    }

    /** @param {MoveProgress} answer the opponent's, which has led to the position that is shown */
    sayAnswer(answer) {
        const { summary, moves } = this.match;
        if (answer.isExcused) {
            this.say(html("p", {}, "It was started again in mid-game",
                answer.restart && `: ${answer.restart}`, ". It could not go on from there, " +
                "which need not be its fault. Start a new game."),
            html("p", { class: "muted" }, "For its author: a game may begin after some moves, " +
                'so take the position from "state", or from all of "history".'));
            return;
        }
        if (answer.fault) {
            const { reason, detail, evidence } = answer.fault;
            this.say(html("h3", {}, reasonLabel(reason)), faultText(detail, evidence),
                !summary.shows_evidence && evidenceHint(summary, reason, null));
            return;
        }
        const chosen = moves.slice(this.match.undoPoint() + 1).map((m) => moveLabel(summary, m));
        const left = answer.bank_ms !== undefined && `, and has ${duration(answer.bank_ms)} left`;
        this.say(html("p", {}, this.name(), ` chose ${chosen.join(", then ")}`, left, "."),
            answer.restart &&
                html("p", { class: "restart" }, `It was started again: ${answer.restart}.`),
            commentText(answer.note));
    }

    /** @param {MoveProgress} answer */
    sayHint(answer) {
        if (answer.fault) {
            this.say(faultText(answer.fault.detail, ""));
            return;
        }
        const move = html("b", {}, moveLabel(this.match.summary, answer.move));
        this.say(html("p", {}, "Hint: try ", move, "."), commentText(answer.note));
    }
}
