// Whom a person may play, and why not the others.
"use strict";

/**
 * @param {Summary} summary
 * @param {Opponent} opponent
 */
function opponentName(summary, { entry, builtin }) {
    return entry === undefined ? `@${builtin}` : shownName(summary, entry);
}

/**
 * Why no new game can begin against it, or null.
 * @param {Summary} summary
 * @param {Opponent} opponent
 */
function whyUnplayable(summary, { entry, builtin }) {
    if (entry === undefined) return summary.builtins?.includes(builtin) ? null : "is not offered";
    const row = summary.byName.get(entry);
    if (!row) return "has left the tournament";
    if (row.waits_for) return `waits for ${row.waits_for} on the server`;
    return row.status === "broken" ? "does not build or start" : null;
}

class OpponentMenu {
    /** @param {(opponent: Opponent) => void} onChoice */
    constructor(onChoice) {
        /** @type {HTMLSelectElement} */
        this.element = html("select", {
            id: "opponent", change: () => onChoice(JSON.parse(this.element.value)),
        });
    }

    /**
     * @param {Summary} summary
     * @param {Opponent} chosen which stays in the menu, even if it has left the tournament
     */
    show(summary, chosen) {
        /** @param {Opponent} opponent */
        const option = (opponent) => {
            const why = whyUnplayable(summary, opponent);
            return html("option", { value: JSON.stringify(opponent), disabled: why !== null },
                opponentName(summary, opponent), why && ` (${why})`);
        };
        const builtins = new Set([...summary.builtins || [], chosen.builtin ?? []].flat());
        // By name, since ranks change while the menu is open.
        const entries = [...new Set([...summary.byName.keys(), chosen.entry ?? []].flat())]
            .sort((one, other) => shownName(summary, one).localeCompare(shownName(summary, other)));
        refillIfChanged(this.element,
            html("optgroup", { label: "Built-in engines" },
                [...builtins].map((builtin) => option({ builtin }))),
            html("optgroup", { label: "Entries" }, entries.map((entry) => option({ entry }))));
        const value = JSON.stringify(chosen);
        if (this.element.value !== value) this.element.value = value;
    }
}
