// A person against an engine. The page keeps the moves; the server knows the rules.
"use strict";

(() => {
    const PAUSE_BETWEEN_MOVES_MS = 700;
    const USUAL_OPPONENTS = ["depth4", "depth2", "depth1", "best"];

    class Match {
        /**
         * @param {Summary} summary
         * @param {string | undefined} entry the opponent to begin with
         */
        constructor(summary, entry) {
            this.summary = summary;
            this.seat = 1;
            /** @type {Move[]} */
            this.moves = [];
            /** @type {Position | null} */
            this.position = null;
            this.isBusy = false;
            this.isForfeited = false;
            /** @type {Move | null} */
            this.hinted = null;
            this.wish = new AbortController(); // for the latest request; an earlier one is dropped
            this.opponent = this.opponentMenu(entry);
            const digits = boardOf(summary).digits?.(summary.options);
            /** @type {DigitChooser | ListChooser} */
            this.chooser = digits ? new DigitChooser(this, digits) : new ListChooser(this);
            this.board = html("div", {
                class: "board", click: (event) => this.chooser.onClick(event.target),
            });
            this.actions = html("div", { class: "actions" });
            this.status = html("h2", { role: "status" });
            this.remark = html("div", { class: "remark", "aria-live": "polite" });
        }

        /** @param {string | undefined} entry */
        opponentMenu(entry) {
            const entries = this.summary.standings
                .filter((row) => row.status !== "broken" && !row.waits_for);
            const { builtins = [] } = this.summary;
            const usual = USUAL_OPPONENTS.find((name) => builtins.includes(name));
            return html("select", { id: "opponent", change: () => this.restart() },
                html("optgroup", { label: "Built-in engines" }, builtins.map((name) =>
                    html("option", {
                        value: `builtin:${name}`, selected: !entry && name === usual,
                    }, `@${name}`))),
                html("optgroup", { label: "Entries" }, entries.map((row) =>
                    html("option", { value: `entry:${row.name}`, selected: row.name === entry },
                        shownName(this.summary, row.name)))));
        }

        opponentName() {
            return html("bdi", {}, this.opponent.selectedOptions[0].text);
        }

        isOver() {
            return this.isForfeited || (this.position !== null && this.position.winner !== null);
        }

        /** @param {number} ply @returns {boolean} whether the person moves after that many plies */
        isOursAfter(ply) {
            return this.position !== null && this.position.movers[ply] === this.seat;
        }

        canMove() {
            return !this.isBusy && !this.isOver() && this.isOursAfter(this.moves.length);
        }

        /** @returns {number} the length of the line before the person's latest move, or -1 */
        undoPoint() {
            return this.moves.map((_, ply) => this.isOursAfter(ply)).lastIndexOf(true);
        }

        /** @param {Position} position */
        statusText(position) {
            if (this.isForfeited) return ["You win: ", this.opponentName(), " faulted"];
            if (position.winner === 0) return ["A draw"];
            if (position.winner === this.seat) return ["You win!"];
            if (position.winner) return [this.opponentName(), " wins"];
            const ply = this.moves.length;
            const again = ply > 0 && this.isOursAfter(ply - 1) ? " again" : "";
            if (this.isOursAfter(ply)) return [playerMark(this.seat), ` Your move${again}`];
            return [playerMark(3 - this.seat), " ", this.opponentName(),
                this.isBusy ? " is thinking…" : " has not moved"];
        }

        show() {
            const { position, summary } = this;
            if (!position) return;
            fill(this.board, boardOf(summary).draw({
                options: summary.options, states: position.states, isOver: this.isOver(),
                winningCells: position.winning_cells,
                names: [1, 2].map((seat) => seat === this.seat ? "You" : "Opponent"),
                offers: this.chooser.offers(),
            })).classList.toggle("playable", this.canMove());
            fill(this.status, this.statusText(position));
            this.chooser.show(position);
            /** @type {[string, boolean, () => void][]} */
            const actions = [
                ["Hint", this.canMove(), () => this.hint()],
                ["Undo", this.undoPoint() >= 0, () => this.undo()],
                ["New game", true, () => this.restart()],
            ];
            refill(this.actions, actions.map(([name, isAllowed, click]) =>
                html("button", { type: "button", name, "aria-disabled": `${!isAllowed}`, click },
                    name)));
        }

        /**
         * Makes one request, and uses its answer unless the game has moved on.
         * @param {string} path
         * @param {object} body
         * @param {(answer: any) => void} use
         * @param {number} leastMs how long to hold a quick answer back
         */
        async ask(path, body, use, leastMs = 0) {
            this.wish.abort();
            this.wish = new AbortController();
            const { signal } = this.wish;
            this.isBusy = true;
            this.show();
            const [answer] = await Promise.all([
                request(path, body, signal).catch((problem) => ({ problem })),
                leastMs && new Promise((resolve) => setTimeout(resolve, leastMs)),
            ]);
            if (signal.aborted) return;
            this.isBusy = false;
            if (answer.problem) {
                const click = () => {
                    fill(this.remark);
                    this.ask(path, body, use);
                };
                fill(this.remark, html("p", { class: "fault" }, problemText(answer.problem)),
                    html("button", { type: "button", click }, "Try again"));
            } else {
                use(answer);
            }
            this.show();
        }

        /** @param {Move[]} moves */
        goTo(moves) {
            this.hinted = null;
            this.chooser.reset();
            this.ask("play/position", { moves }, (position) => {
                Object.assign(this, { moves, position, isForfeited: false });
                if (!this.isOver() && !this.isOursAfter(moves.length)) this.askOpponent();
            });
        }

        askOpponent() {
            const [kind, ...name] = this.opponent.value.split(":");
            const earlier = this.moves.slice(this.undoPoint() + 1); // its own, in this turn
            // Each of several moves running stays on the board for long enough to be seen.
            const pause = earlier.length > 0 ? PAUSE_BETWEEN_MOVES_MS : 0;
            this.ask("play/move", { moves: this.moves, [kind]: name.join(":") }, (answer) => {
                if (answer.fault) {
                    this.isForfeited = true;
                    fill(this.remark, faultText(answer.fault.detail, answer.fault.evidence));
                    return;
                }
                const chosen = [...earlier, answer.move].map((m) => moveLabel(this.summary, m));
                fill(this.remark, html("p", {}, this.opponentName(),
                    ` chose ${chosen.join(", then ")}.`), commentText(answer.note));
                this.goTo([...this.moves, answer.move]);
            }, pause);
        }

        /** @param {Move} move */
        play(move) {
            fill(this.remark);
            this.goTo([...this.moves, move]);
        }

        /** @param {string} why */
        refuse(why) {
            fill(this.remark, why && html("p", { class: "fault" }, why));
        }

        hint() {
            if (!this.canMove()) return;
            fill(this.remark, html("p", { class: "muted" }, "Looking for the best move…"));
            this.ask("play/move", { moves: this.moves, builtin: "best" }, (answer) => {
                this.hinted = answer.fault ? null : answer.move;
                fill(this.remark, answer.fault ? faultText(answer.fault.detail, "")
                    : [html("p", {}, "Hint: try ",
                        html("b", {}, moveLabel(this.summary, answer.move)), "."),
                    commentText(answer.note)]);
            });
        }

        undo() {
            if (this.undoPoint() < 0) return;
            fill(this.remark);
            this.goTo(this.moves.slice(0, this.undoPoint()));
        }

        restart() {
            fill(this.remark);
            this.goTo([]);
        }

        /** @param {KeyboardEvent} event */
        onKey(event) {
            if (this.chooser.onKey(event.key)) return true;
            if (/^h$/i.test(event.key)) this.hint();
            else if (/^u$/i.test(event.key)) this.undo();
            else return false;
            return true;
        }

        seatChoices() {
            return html("div", { class: "choices" }, [1, 2].map((seat) => {
                const change = () => {
                    this.seat = seat;
                    this.restart();
                };
                return html("label", {},
                    html("input", { type: "radio", name: "seat", checked: seat === 1, change }),
                    playerMark(seat), seat === 1 ? "Move first" : "Move second");
            }));
        }

        layout() {
            return html("div", { class: "arena" },
                html("section", { class: "card playing" },
                    this.status, this.board, this.chooser.element),
                html("div", { class: "stack" },
                    card("This game", this.actions, this.remark, html("p", { class: "footnote" },
                        `Keys: ${this.chooser.keys}, H asks for a hint, U takes a move back.`)),
                    card("Set up", html("label", { for: "opponent", class: "muted" }, "Opponent"),
                        this.opponent, this.seatChoices()),
                    this.summary.about && card("Rules", rulesText(this.summary.about))));
        }
    }

    pages.set("play", async (summary, entry) => {
        const row = entry && findRow(summary, entry);
        if (row && (row.status === "broken" || row.waits_for)) {
            throw new Error("That entry cannot play. Its page says why.");
        }
        const match = new Match(summary, entry);
        return {
            title: "Play",
            content: [
                html("div", { class: "top slim" }, html("h1", {}, "Play"),
                    html("p", { class: "muted" }, "You have no clock, and nothing is recorded.")),
                match.layout(),
            ],
            onKey: (event) => match.onKey(event),
            enter: () => match.restart(),
            leave: () => match.wish.abort(),
        };
    });
})();
