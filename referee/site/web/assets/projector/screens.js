// The projector's other screens: the opening, a stage, a Swiss's table and the champion.
"use strict";

/** @typedef {{title: string, remark?: string, body?: Child[], caption?: Child[]}} Slide */

/** @type {Record<string, (show: Show) => Slide>} */
const screens = (() => {
    const ROWS = 8; // of ties or entries, that a room can read at once
    const CUP = ["M10.8 13h2.4v6h-2.4zM7.5 19h9v2h-9zM7 3h10v6a5 5 0 01-10 0z",
        "M7 5H3.5v2A4 4 0 007.4 11M17 5h3.5v2A4 4 0 0116.6 11"];

    /** @param {Show} show */
    function opening({ view }) {
        const { summary } = view;
        const leftOut = view.left_out.length;
        const facts = [
            formatName(summary),
            counted(view.seeding.length || summary.standings.length, "entry", "entries"),
            counted(summary.stage_count, "stage"),
        ];
        return {
            title: "",
            body: [html("div", { class: "announcement" },
                html("h1", { dir: "auto" }, summary.title), html("h2", {}, facts.join(" · ")),
                html("p", {}, pairingRule(view)),
                leftOut > 0 && html("p", {},
                    `Left out: ${counted(leftOut, "entry", "entries")} that could not start.`))],
            caption: ["Space, → or Page Down goes on. ← or Page Up goes back. F is full screen."],
        };
    }

    /**
     * @param {Show} show
     * @param {Slot} slot
     * @param {Pair | undefined} picked
     */
    function slotCard(show, slot, picked) {
        const { stage } = show.place;
        const isNew = slot.stage === stage + 1 && picked?.slot === show.place.slot;
        const lines = slotLines(show.view, slot, isNew && picked ? picked.winner : null);
        if (!slot.pair || slot.stage !== stage) {
            return html("div", { class: slot.pair?.is_done ? "tie" : "tie open" }, lines);
        }
        return html("button", {
            type: "button", class: "tie", name: `slot-${slot.index}`,
            "aria-current": String(slot.pair === picked), click: () => show.openPair(slot.index),
        }, lines);
    }

    /**
     * The part of the bracket that has the tie in hand. It narrows as the final comes near.
     * @param {Show} show
     * @param {number} part
     */
    function bracketPart(show, part) {
        const { view, pair, place: { stage } } = show;
        const first = Math.max(0, Math.min(stage - 1, view.summary.stage_count - 3));
        const columns = bracketOf(view).slice(first, first + BRACKET_COLUMNS)
            .map((slots, depth) => slots.slice(part * ROWS >> depth, (part + 1) * ROWS >> depth));
        const tree = bracketTree(view.summary, columns, stage,
            (slot) => slotCard(show, slot, pair));
        tree.classList.toggle("dense", columns[0].length === ROWS);
        return tree;
    }

    /**
     * @param {Show} show
     * @param {Slot[]} slots
     */
    function swissPart(show, slots) {
        const { pair } = show;
        return html("ol", { class: `pairs ${slots.length > ROWS / 2 ? "dense" : ""}` },
            slots.map((slot) => html("li", {},
                html("span", { class: "muted" }, slot.pair && slot.index + 1),
                slotCard(show, slot, pair))));
    }

    /** @param {Show} show */
    function stage(show) {
        const { view, pair, pairs, place } = show;
        const { summary } = view;
        const isTree = isKnockout(summary);
        const title = isTree ? stageName(summary, place.stage)
            : `Stage ${place.stage} of ${summary.stage_count}`;
        if (!pair) {
            const why = source.isLive ? "Waiting for this stage to be drawn…"
                : "This stage was not drawn.";
            return { title, body: [html("div", { class: "announcement" }, html("h2", {}, why))] };
        }
        const slots = drawnSlots(view, place.stage);
        const [part, parts] = [Math.floor(pair.slot / ROWS), Math.ceil(slots.length / ROWS)];
        const done = pairs.filter((other) => other.is_done).length;
        const visible = slots.slice(part * ROWS, (part + 1) * ROWS);
        const hasBye = (isTree ? slots : visible).some(isBye);
        return {
            title,
            remark: (parts > 1 ? `Part ${part + 1} of ${parts} · ` : "") +
                `${done} of ${counted(pairs.length, isTree ? "tie" : "pair")} shown`,
            body: [isTree ? bracketPart(show, part) : swissPart(show, visible)],
            caption: [...pairSentence(view, pair), hasBye && !pair.is_done &&
                html("span", { class: "muted" }, ` ${byeRule(view)}`)],
        };
    }

    /** @param {Show} show */
    function table({ view, place }) {
        const rows = view.stages[place.stage - 1].table || [];
        const halves = [rows.slice(0, ROWS), rows.slice(ROWS)].filter((half) => half.length > 0);
        const isLast = place.stage === view.summary.stage_count;
        return {
            title: isLast ? "The final table" : `After stage ${place.stage}`,
            remark: rows.length < view.seeding.length
                ? `The best ${rows.length} of ${number(view.seeding.length)}` : "",
            body: [html("div", { class: "tables" }, halves.map((half) => swissTable(half,
                (entry) => html("span", { class: "name" }, nameAt(view, entry)))))],
            caption: ["The tie-break is the sum of the opponents' points."],
        };
    }

    /**
     * @param {StagesView} view
     * @param {number} entry
     */
    function achievement(view, entry) {
        const last = view.stages[view.stages.length - 1];
        if (!last.table) return html("p", {}, "In the final, ", pairSentence(view, last.pairs[0]));
        const [, , scored, tiebreak] = last.table.find(([other]) => other === entry) || [];
        return html("p", {}, `${points(scored)} of ${view.stages.length * view.games_a_pair} ` +
            `points, with a tie-break of ${points(tiebreak)}.`);
    }

    /** @param {Show} show */
    function champion({ view }) {
        const champions = championsOf(view);
        return {
            title: "",
            body: [html("div", { class: "announcement champion", "--count": champions.length },
                svg("svg", { class: "cup", viewBox: "0 0 24 24", "aria-hidden": "true" },
                    CUP.map((shape) => svg("path", { d: shape }))),
                html("h2", {}, championTitle(view, champions.length)),
                html("h1", {}, champions.map((entry) => nameAt(view, entry))),
                achievement(view, champions[0]))],
        };
    }

    return { opening, stage, table, champion };
})();
