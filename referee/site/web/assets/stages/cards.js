// Draws what the page of stages and the projector share: a slot, a bracket and a Swiss's table.
"use strict";

/**
 * The two lines of a slot.
 * @param {StagesView} view
 * @param {Slot} slot
 * @param {number | null} marked an entry to make stand out
 */
function slotLines(view, slot, marked) {
    const { pair } = slot;
    const winner = winnerOf(slot);
    const hasScore = pair && pair.games.some((game) => game.played);
    const lines = slot.entries.map((entry) => {
        if (entry === null) return html("span", { class: "entrant muted" }, "to be decided");
        const fate = !pair || winner === null ? "" : entry === winner ? "winner" : "loser";
        return html("span", { class: `entrant ${fate} ${entry === marked ? "marked" : ""}` },
            isKnockout(view.summary) &&
                html("small", { title: "Seed" }, view.seeding.indexOf(entry) + 1),
            nameAt(view, entry),
            hasScore && html("b", {}, points(pair.points[pair.entries.indexOf(entry)]),
                entry === winner && pair.by_seed && html("abbr", { title: "Better seed" }, "*")));
    });
    return isBye(slot) ? [...lines, html("span", { class: "entrant muted" }, "bye")] : lines;
}

/**
 * @param {Summary} summary
 * @param {Slot[][]} columns each half as long as the one before
 * @param {number} chosen the one stage that a narrow screen shows
 * @param {(slot: Slot) => Child | Child[]} draw
 */
function bracketTree(summary, columns, chosen, draw) {
    return html("div", { class: "bracket" }, columns.map((slots) =>
        html("section", { class: slots[0].stage === chosen ? "chosen" : null },
            html("h2", {}, stageName(summary, slots[0].stage)),
            html("ol", {}, slots.map((slot) => html("li", {}, draw(slot)))))));
}

/**
 * @param {number[][]} rows of a stage's table
 * @param {(entry: number) => Child | Child[]} label
 */
function swissTable(rows, label) {
    return html("table", { class: "list" },
        tableHead(["#", "rank"], ["Entry", "who"], ["Points", "figure"], ["Tie-break", "figure"]),
        html("tbody", {}, rows.map(([entry, rank, scored, tiebreak]) => html("tr", {},
            html("td", { class: "rank" }, rankMark(rank, scored > 0)),
            html("th", { scope: "row", class: "who" }, html("div", {}, label(entry))),
            html("td", { class: "figure strong" }, points(scored)),
            html("td", { class: "figure muted" }, points(tiebreak))))));
}
