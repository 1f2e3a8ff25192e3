// The Play page. Its address names the opponent: #/play/ENTRY, or #/play/builtin/NAME.
"use strict";

(() => {
    const USUAL_OPPONENTS = ["depth4", "depth2", "depth1", "best"];

    /**
     * @param {Summary} summary
     * @param {SavedGames} saved
     * @param {string[]} parts of the address
     * @returns {Opponent}
     */
    function opponentIn(summary, saved, [entry, builtin]) {
        if (builtin) return { builtin };
        if (entry && saved.read({ entry })) return { entry };
        if (entry) return { entry: findRow(summary, entry).name };
        const usual = USUAL_OPPONENTS.find((name) => summary.builtins?.includes(name));
        return saved.read("latest") || { builtin: usual };
    }

    /** @param {Opponent} opponent whom Reload and Back then come back to */
    function noteInAddress({ entry, builtin }) {
        const parts = entry === undefined ? ["builtin", builtin] : [entry];
        history.replaceState(history.state, "", address("play", ...parts));
    }

    pages.set("play", async (summary, ...parts) => {
        const saved = new SavedGames(summary);
        const opponent = opponentIn(summary, saved, parts);
        const match = new Match(summary, opponent, saved);
        match.view.menu.element.addEventListener("change",
            () => noteInAddress(match.engine.opponent));
        return {
            title: "Play",
            content: [html("h1", { class: "play-title" }, "Play"), match.view.layout()],
            refresh: (fresh) => match.refresh(fresh),
            onKey: (event) => match.onKey(event),
            enter() {
                noteInAddress(opponent);
                match.meet(opponent);
            },
            leave() {
                match.wish.abort();
                match.view.resizes.disconnect();
            },
        };
    });
})();
