// The replay page: the board, its controls, and the address that follows the move in hand.
"use strict";

(() => {
    const PLY_DURATION_MS = 700;
    const MEASURED_BOARDS = 9; // a board is too slow to draw for every move of a long game
    const ICONS = {
        first: "M6 5h2.5v14H6zM19 5v14L9 12z",
        back: "M16 5v14L6 12z",
        forward: "M8 5v14l10-7z",
        last: "M18 5h-2.5v14H18zM5 5v14l10-7z",
    };

    /** @param {string} shape */
    function icon(shape) {
        return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
            svg("path", { d: shape }));
    }

    /**
     * @param {string} label
     * @param {string} shape
     * @param {() => void} click
     */
    function control(label, shape, click) {
        return html("button", { type: "button", "aria-label": label, title: label, click },
            icon(shape));
    }

    class Viewer {
        /**
         * @param {Summary} summary
         * @param {GameView} game
         */
        constructor(summary, game) {
            this.summary = summary;
            this.game = game;
            this.end = game.moves.length;
            this.ply = 0;
            this.timer = 0;
            this.addressTimer = 0;
            /** @type {Analysis | undefined} */
            this.analysis = undefined;
            this.board = html("div", { class: "board" });
            this.move = html("div", { class: "move", "aria-live": "polite" });
            this.banks = html("div", { class: "players" });
            this.chart = html("div");
            const letters = Math.max(1, ...game.moves.map((move) => String(move).length));
            this.moves = html("div", { class: "moves", "--letters": letters });
            this.link = html("a", {
                title: "A link to this move", class: "counter", "--digits": String(this.end).length,
            });
            this.toggle = html("button", {
                type: "button", class: "primary toggle", click: () => this.setPlaying(!this.timer),
            });
            /** @type {HTMLInputElement} */
            this.slider = html("input", {
                type: "range", min: 0, max: this.end, "aria-label": "Ply",
                input: () => this.goTo(Number(this.slider.value)),
            });
        }

        /** @param {number} ply */
        show(ply) {
            const { game, summary } = this;
            this.board.classList.toggle("stepping", ply === this.ply + 1 && ply <= this.end);
            this.ply = Math.max(0, Math.min(ply, this.end));
            fill(this.board, drawReplayed(summary, game, this.ply));
            fill(this.move, moveText(summary, game, this.ply, this.analysis));
            if (summary.bank_ms) fill(this.banks, bankPanels(summary, game, this.ply));
            this.slider.value = String(this.ply);
            this.link.href = address("game", game.id, this.ply);
            this.link.textContent = `${this.ply} / ${this.end}`;
            for (const holder of [this.chart, this.moves]) {
                for (const item of holder.querySelectorAll("[data-ply]")) {
                    const itsPly = Number(item.getAttribute("data-ply"));
                    item.classList.toggle("current", itsPly === this.ply);
                }
            }
        }

        /** Makes room for the whole game, so that a step moves no control. */
        holdHeights() {
            const { game, summary, end } = this;
            const spread = range(MEASURED_BOARDS)
                .map((index) => Math.round(end * index / (MEASURED_BOARDS - 1)));
            holdHeight(this.board, spread.map((ply) => drawReplayed(summary, game, ply)));
            holdHeight(this.move,
                range(end + 1).map((ply) => moveText(summary, game, ply, this.analysis)));
            this.show(this.ply);
        }

        /** Browsers limit how often the address may change, so it waits for a scrub to rest. */
        updateAddress() {
            clearTimeout(this.addressTimer);
            const update = () => history.replaceState(null, "", this.link.href);
            this.addressTimer = setTimeout(update, 80);
        }

        /** @param {number} ply */
        goTo(ply) {
            this.setPlaying(false);
            this.show(ply);
            this.updateAddress();
        }

        /** @param {boolean} isPlaying */
        setPlaying(isPlaying) {
            clearInterval(this.timer);
            this.timer = isPlaying ? setInterval(() => this.advance(), PLY_DURATION_MS) : 0;
            if (isPlaying && this.ply === this.end) this.show(0);
            fill(this.toggle, isPlaying ? "Pause" : "Play");
        }

        advance() {
            this.show(this.ply + 1);
            this.updateAddress();
            if (this.ply === this.end) this.setPlaying(false);
        }

        /** @param {string} excuse why there is no analysis, if there is none */
        showAnalysis(excuse) {
            fill(this.chart, winningChart(this.summary, this.game, this.analysis, excuse));
            fill(this.moves, moveButtons(this.summary, this.game, this.analysis));
            this.holdHeights();
        }

        async analyse() {
            this.showAnalysis("Solving this game…");
            let excuse = "Not analysed within the report's time budget.";
            try {
                if (this.end > 0) this.analysis = await source.analysis(this.game);
            } catch (problem) {
                excuse = `Not analysed. ${problemText(problem)}`;
            }
            this.showAnalysis(excuse);
        }

        /** @param {KeyboardEvent} event */
        onKey(event) {
            /** @type {Record<string, number>} */
            const targets = {
                ArrowLeft: this.ply - 1, ArrowRight: this.ply + 1, Home: 0, End: this.end,
            };
            if (event.key === " ") this.setPlaying(!this.timer);
            else if (event.key in targets) this.goTo(targets[event.key]);
            else return false;
            return true;
        }

        /** @param {Element} controls On a phone they lie over the board, and stay as it scrolls. */
        uncoverBoard(controls) {
            const { top, bottom } = this.board.getBoundingClientRect();
            scrollBy(0, Math.max(0, Math.min(top, bottom - controls.getBoundingClientRect().top)));
        }

        controls() {
            /** @param {Event} event */
            const uncover = (event) =>
                this.uncoverBoard(/** @type {Element} */ (event.currentTarget));
            return html("div", { class: "controls", click: uncover, input: uncover },
                control("First move", ICONS.first, () => this.goTo(0)),
                control("Step back", ICONS.back, () => this.goTo(this.ply - 1)),
                this.toggle,
                control("Step forward", ICONS.forward, () => this.goTo(this.ply + 1)),
                control("Last move", ICONS.last, () => this.goTo(this.end)),
                this.slider, this.link);
        }

        layout() {
            const { game, summary } = this;
            const stage = html("section", { class: "card stage" },
                html("div", { class: "players" },
                    [1, 2].map((player) => playerPanel(summary, game, player))),
                summary.bank_ms ? this.banks : null, this.board, this.controls());
            /** @param {MouseEvent} event */
            const click = (event) => {
                const item = /** @type {Element} */ (event.target).closest("[data-ply]");
                if (!item) return;
                this.goTo(Number(item.getAttribute("data-ply")));
                if (this.board.getBoundingClientRect().top < 0) this.board.scrollIntoView();
            };
            return html("div", { class: "arena replay" }, verdictPanel(summary, game), stage,
                this.end > 0 && html("div", { class: "stack", click },
                    html("section", { class: "card" }, this.move),
                    card("Who was winning", this.chart),
                    card("Moves", this.moves, html("p", { class: "footnote" },
                        "The line under a move shows its time, against the game's slowest."))));
        }
    }

    pages.set("game", async (summary, id = "", ply = "0") => {
        const game = await source.game(id, summary);
        const viewer = new Viewer(summary, game);
        viewer.setPlaying(false);
        viewer.show(ply === "end" ? viewer.end : Math.floor(Number(ply)) || 0);
        const [first, second] = game.players;
        const title = `${shownName(summary, first)} against ${shownName(summary, second)}`;
        const isInField = game.players.every((name) => summary.byName.has(name));
        // A phone sends "resize" as its address bar slides away, which changes no layout.
        const screenSize = () => `${innerWidth} ${document.documentElement.clientHeight}`;
        let heldFor = screenSize();
        function onResize() {
            if (heldFor !== screenSize()) viewer.holdHeights();
            heldFor = screenSize();
        }
        return {
            title,
            content: [
                html("div", { class: "top slim" }, html("h1", {}, "Replay"),
                    html("p", { class: "muted" }, `Game ${game.id} · round ${game.round}`,
                        isInField && [" · ", html("a", { href: address("pair", first, second) },
                            "this pair's games")])),
                viewer.layout(),
            ],
            onKey: (event) => viewer.onKey(event),
            enter() {
                addEventListener("resize", onResize);
                viewer.analyse();
            },
            leave() {
                removeEventListener("resize", onResize);
                viewer.setPlaying(false);
                clearTimeout(viewer.addressTimer);
            },
        };
    });
})();
