// The projector's page: its frame, its buttons and its keys.
"use strict";

(() => {
    /** @type {[string, string[], string, string][]} an action, its keys, their names, its use */
    const KEYS = [
        ["next", [" ", "ArrowRight", "PageDown"], "Space, →, Page Down", "Go on"],
        ["back", ["ArrowLeft", "PageUp"], "←, Page Up", "Go back, and hide that result again"],
        ["up", ["ArrowUp"], "↑", "The pair above, or a move back"],
        ["down", ["ArrowDown"], "↓", "The pair below, or a move on"],
        ["watch", ["w"], "W", "Watch the picked pair"],
        ["pause", ["p", "b", "."], "P", "Pause, or resume"],
        ["slower", ["-"], "−", "Slower"],
        ["faster", ["+", "="], "+", "Faster"],
        ["result", ["r"], "R", "The pair's result, without its games"],
        ["all", ["a"], "A", "All results of the stage"],
        ["last", ["l"], "L", "Skip the early stages"],
        ["full", ["f"], "F", "Full screen"],
        ["menu", ["?"], "?", "This menu"],
    ];
    const REPEATING = ["up", "down"]; // any other key, held down, would run through the results

    function toggleFullScreen() {
        if (document.fullscreenElement) document.exitFullscreen();
        else document.documentElement.requestFullscreen().catch(() => null); // it may be refused
    }

    /** @param {() => void} reset */
    function menu(reset) {
        /** @type {(name: string, label: string, run?: () => void) => Element} */
        const button = (name, label, run) => html("button", {
            type: "button", name,
            click() {
                dialog.close();
                byId("page").focus();
                if (run) run();
            },
        }, label);
        const dialog = html("dialog", { "aria-label": "Menu" },
            html("dl", {}, KEYS.flatMap(([, , keys, use]) =>
                [html("dt", {}, keys), html("dd", {}, use)])),
            html("div", { class: "actions" },
                button("close", "Close"),
                button("theme", "Light or dark", () => byId("theme").click()),
                button("reset", "Hide all and start again", reset),
                html("a", { class: "button", href: address("stages") },
                    "Leave, and see all results")));
        return dialog;
    }

    class Projector {
        /**
         * @param {StagesView} view
         * @param {boolean} isResumed
         */
        constructor(view, isResumed) {
            this.isOpen = false;
            /** @type {Show} */
            this.show = new Show(view, isResumed, () => this.draw());
            this.drawnPly = 0;
            this.header = html("header");
            this.body = html("div", { class: "slide" });
            this.caption = html("p", { class: "caption", role: "status" });
            this.board = html("div", { class: "board" });
            this.score = html("div", { class: "contenders" });
            this.games = html("div", { class: "pair-games" });
            this.commentary = html("div", { class: "commentary", role: "status" });
            this.game = html("div", { class: "game-slide" },
                this.board, html("div", {}, this.score, this.games, this.commentary));
            this.buttons = html("footer");
            this.menu = menu(() => this.show.setSteps([]));
        }

        /** @returns {Action[]} */
        actions() {
            const canFillScreen = Boolean(document.fullscreenEnabled);
            const openMenu = () => {
                this.show.setPlaying(false);
                this.menu.showModal();
            };
            return [
                ...actionsOf(this.show),
                { name: "full", label: "Full screen", run: canFillScreen && toggleFullScreen },
                { name: "menu", label: "Menu", run: openMenu },
            ];
        }

        /** @param {string} name */
        run(name) {
            const action = this.actions().find((candidate) => candidate.name === name);
            if (action && action.run) action.run();
        }

        /** @param {Action} action */
        button({ name, label, run }) {
            const [, , keys, use] = KEYS.find(([other]) => other === name) || [];
            return html("button", {
                type: "button", name, class: name === "next" ? "primary" : null,
                title: keys ? `${use} (${keys})` : null, "aria-disabled": !run && "true",
                click: () => this.run(name),
            }, label);
        }

        /** @param {boolean} isGame Each part is filled apart, as a move changes only some. */
        drawGame(isGame) {
            const { show } = this;
            const { ply } = show;
            if (ply !== this.drawnPly) this.board.classList.toggle("stepping", ply > this.drawnPly);
            this.drawnPly = ply;
            this.game.hidden = !isGame;
            for (const part of /** @type {const} */ (["board", "score", "games", "commentary"])) {
                refillIfChanged(this[part], isGame && gameScreen[part](show));
            }
        }

        draw() {
            if (!this.isOpen) return;
            const { show } = this;
            const { screen, stage } = show.place;
            const isGame = screen === "game";
            /** @type {Slide} */
            const slide = isGame
                ? { title: stageName(show.view.summary, stage), remark: gameScreen.title(show) }
                : screens[screen](show);
            refillIfChanged(this.header, slide.title && html("h1", {}, slide.title),
                html("p", {}, slide.remark));
            this.body.hidden = this.caption.hidden = isGame;
            refillIfChanged(this.body, slide.body);
            refillIfChanged(this.caption, slide.caption);
            this.drawGame(isGame);
            refillIfChanged(this.buttons, this.actions().map((action) => this.button(action)));
            const here = screen === "opening" ? address("projector") : address("projector", "on");
            if (location.hash !== here) history.replaceState(null, "", here);
        }

        /** @param {KeyboardEvent} event */
        onKey(event) {
            const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
            const [name] = KEYS.find(([, keys]) => keys.includes(key)) || [];
            if (!name || this.menu.open) return false;
            if (!event.repeat || REPEATING.includes(name)) this.run(name);
            return true;
        }

        layout() {
            /** @param {MouseEvent} event After a click, Space must go on and not click again. */
            const click = (event) => event.detail > 0 && !this.menu.open && byId("page").focus();
            return html("div", { class: "projector", click },
                this.header, this.body, this.game, this.caption, this.buttons, this.menu);
        }
    }

    pages.set("projector", async (summary, on) => {
        const projector = new Projector(await loadStages(summary), on === "on");
        const { show } = projector;
        const save = () => show.save();
        return {
            title: "Projector",
            content: [projector.layout()],
            onKey: (event) => projector.onKey(event),
            async refresh(latest) {
                show.whole = await loadStages(latest);
                if (projector.isOpen) show.update();
            },
            enter() {
                projector.isOpen = true;
                document.documentElement.classList.add("projecting");
                addEventListener("pagehide", save);
                show.update();
            },
            leave() {
                projector.isOpen = false;
                show.playback.setPlaying(false);
                save();
                removeEventListener("pagehide", save);
                document.documentElement.classList.remove("projecting");
                if (document.fullscreenElement) document.exitFullscreen();
            },
        };
    });
})();
