// One entry's way through the stages, with each of its games.
"use strict";

/** @type {(view: StagesView, entry: number, showSlot: (stage: number) => void) => Child[]} */
const drawPath = (() => {
    /**
     * @param {PairGame} game
     * @param {number} side
     */
    function gameLink(game, side) {
        if (!game.played) return html("span", { class: "result" }, "To play");
        const result = ["Lost", "Drew", "Won"][pointsIn(game, side) * 2];
        const label = `${result}, moving ${seatOf(game, side) === 1 ? "first" : "second"}` +
            `${game.is_further ? ", in a further game" : ""}. ${reasonLabel(game.reason || "")}.`;
        return html("a", {
            class: `result ${result.toLowerCase()}`, href: address("game", game.id),
            title: label, "aria-label": label,
        }, result);
    }

    /**
     * @param {StagesView} view
     * @param {Slot} slot
     * @param {number} entry
     */
    function story(view, { pair }, entry) {
        if (!pair) return [html("p", {}, `A bye. ${byeRule(view)}`)];
        return [
            html("p", {}, pairSentence(view, pair)),
            html("p", { class: "actions" },
                pair.games.map((game) => gameLink(game, pair.entries.indexOf(entry)))),
        ];
    }

    return (view, entry, showSlot) => {
        const { summary } = view;
        const name = view.names[entry];
        const seed = view.seeding.indexOf(entry) + 1;
        return [
            html("h3", {}, entryLink(summary, name),
                seed > 0 && html("span", { class: "muted" }, ` · seed ${seed}`)),
            view.left_out.includes(entry) &&
                html("p", {}, "It could not start, so it is left out."),
            html("ol", { class: "path" }, pathOf(view, entry).map((slot) => html("li", {},
                html("button", {
                    type: "button", class: "link", name: `path-${slot.stage}`,
                    click: () => showSlot(slot.stage),
                }, stageName(summary, slot.stage)),
                story(view, slot, entry)))),
        ];
    };
})();
