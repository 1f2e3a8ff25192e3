// The table, with each rating's interval as a bar.
"use strict";

/** What the live site shows beside the table. A report leaves it empty. */
const standingsAside = html("aside", { class: "beside" });

(() => {
    /** @typedef {{place: (elo: number) => number, ticks: number[]}} Scale */

    /**
     * @param {Row[]} rows
     * @returns {Scale}
     */
    function ratingScale(rows) {
        const rated = rows.filter((row) => row.elo !== null);
        if (rated.length === 0) return { place: () => 0, ticks: [] };
        const low = Math.min(...rated.map((row) => row.elo_low)) - 10;
        const span = Math.max(...rated.map((row) => row.elo_high)) + 10 - low;
        const step = [10, 25, 50, 100, 200, 250, 500, 1000].find((s) => span / s <= 4) || 2000;
        /** @param {number} elo */
        const place = (elo) => (elo - low) / span;
        const ticks = range(6).map((index) => (Math.ceil(low / step) + index) * step);
        return { place, ticks: ticks.filter((tick) => place(tick) > 0.04 && place(tick) < 0.96) };
    }

    /**
     * @param {Row} row
     * @param {Scale} scale
     */
    function interval(row, scale) {
        if (row.waits_for) return html("span", { class: "muted" }, "waiting");
        if (row.elo === null) return html("span", { class: "muted" }, "not rated");
        const label = `95% interval: ${rating(row.elo_low)} to ${rating(row.elo_high)}`;
        return html("span", {
            class: "interval", role: "img", "aria-label": label, title: label,
            "--low": scale.place(row.elo_low), "--high": scale.place(row.elo_high),
            "--at": scale.place(row.elo),
        });
    }

    /** @param {Summary} summary In a knockout, all who are still in share the first rank. */
    function hasChampion(summary) {
        return summary.stage > 0 && summary.standings[1]?.rank !== 1;
    }

    /**
     * @param {Summary} summary
     * @param {Row} row
     */
    function hasMedal(summary, row) {
        if (row.is_left_out) return false;
        return isKnockout(summary) ? row.rank > 1 || hasChampion(summary) : row.points > 0;
    }

    /**
     * @param {Summary} summary of a knockout
     * @param {Row} row
     */
    function howFar(summary, row) {
        if (row.is_left_out) return "Left out";
        if (row.rank === 1) return hasChampion(summary) ? "Champion" : "Still in";
        if (row.rank === 2) return "Runner-up";
        return stageName(summary, summary.stage_count - Math.log2(row.rank - 1));
    }

    /**
     * The columns that the rank follows from.
     * @param {Summary} summary
     * @returns {[string, string, (row: Row) => Child][]} each one's heading, class and content
     */
    function meritColumns(summary) {
        /** @param {Row} row */
        const scored = (row) => html("b", {}, points(row.points));
        /** @type {(row: Row, label: Child) => Child} */
        const pathLink = (row, label) =>
            html("a", { href: address("stages", summary.stage, row.name) }, label);
        if (!hasStages(summary)) return [["Points", "figure", scored]];
        if (isKnockout(summary)) {
            return [["Reached", "", (row) => pathLink(row, howFar(summary, row))],
                ["Seed", "figure roomy", (row) => row.seed]];
        }
        return [["Points", "figure", (row) => pathLink(row, scored(row))],
            ["Tie-break", "figure", (row) => points(row.tiebreak)],
            ["Byes", "figure roomy", (row) => row.byes || ""]];
    }

    /**
     * @param {Summary} summary
     * @param {Row} row
     * @param {Scale} scale
     */
    function tableRow(summary, row, scale) {
        const flaw = row.is_left_out ? "left out" : row.status === "broken" && "broken";
        return html("tr", {},
            html("td", { class: "rank" },
                rankMark(row.is_left_out ? 0 : row.rank, hasMedal(summary, row))),
            html("th", { scope: "row", class: "who" }, html("div", {}, entryLink(summary, row.name),
                row.builtin && html("span", { class: "tag roomy" }, "built-in"),
                flaw && html("span", { class: "tag bad" }, flaw))),
            meritColumns(summary).map(([, kind, content]) =>
                html("td", { class: kind }, content(row))),
            html("td", { class: "figure wide" }, number(row.games)),
            html("td", { class: "figure roomy" }, `${row.wins}–${row.draws}–${row.losses}`),
            html("td", { class: `figure roomy ${row.faults ? "fault" : "muted"}` },
                number(row.faults)),
            html("td", { class: "figure" }, row.elo === null ? "" : rating(row.elo)),
            html("td", { class: "bars" }, interval(row, scale)));
    }

    /**
     * @param {Summary} summary
     * @param {Row[]} rows
     * @param {string} who the heading over the names
     */
    function table(summary, rows, who) {
        const scale = ratingScale(summary.standings);
        const axis = html("span", { class: "axis", role: "img", "aria-label": "95% interval" },
            scale.ticks.map((tick) => html("span", { "--at": scale.place(tick) }, rating(tick))));
        return html("table", { class: `list standings ${hasStages(summary) ? "staged" : ""}` },
            tableHead(["#", "rank"], [who, "who"], ...meritColumns(summary),
                ["Games", "figure wide"], ["W–D–L", "figure roomy"], ["Faults", "figure roomy"],
                ["Elo", "figure"], [axis, "bars"]),
            html("tbody", {}, rows.map((row) => tableRow(summary, row, scale))));
    }

    /**
     * @param {Summary} summary
     * @param {string} search
     */
    function tables(summary, search) {
        const rows = rowsMatching(summary, search);
        if (rows.length === 0) {
            return [html("p", { class: "empty" }, search
                ? "No entry has that in its name. Try a part of the name."
                : "There are no entries yet.")];
        }
        const entries = rows.filter((row) => !row.is_opponent);
        const opponents = rows.filter((row) => row.is_opponent);
        return [
            entries.length > 0 && table(summary, entries, "Entry"),
            opponents.length > 0 && html("section", { class: "opponents" },
                html("h2", {}, "Opponents"),
                html("p", { class: "footnote" }, "Every entry plays these, so they have no rank."),
                table(summary, opponents, "Opponent")),
        ];
    }

    /** @param {Summary} summary */
    function overview(summary) {
        const { played, scheduled } = summary;
        const opponents = summary.standings.filter((row) => row.is_opponent).length;
        const share = scheduled ? played / scheduled : 0;
        return [
            pageHeading("Standings", hasStages(summary) && `${formatProgress(summary)} · `,
                counted(summary.standings.length - opponents, "entry", "entries"),
                opponents > 0 && ` against ${counted(opponents, "opponent")}`,
                " · ", conditions(summary)),
            html("div", { class: "progress" },
                html("p", {}, html("b", {}, number(played)), ` of ${counted(scheduled, "game")}`,
                    html("span", { class: "muted" },
                        share === 1 ? "all played" : `${Math.floor(share * 100)}%`)),
                meter(share)),
        ];
    }

    /** @param {Summary} summary */
    function rankingRule(summary) {
        if (isKnockout(summary)) {
            return "Entries rank by how far they came, and all who are still in share first place.";
        }
        return `A win is 1 point and a draw ½.${hasStages(summary) ? ` ${SWISS_RANKING}` : ""}`;
    }

    pages.set("standings", async (summary) => {
        const top = html("div", { class: "top" });
        const body = html("div");
        const search = searchBox("Find an entry", () => refresh(summary));
        /** @param {Summary} latest */
        function refresh(latest) {
            summary = latest;
            search.hidden = summary.standings.length <= 12 && !search.value;
            fill(top, overview(summary));
            refill(body, tables(summary, search.value));
        }
        refresh(summary);
        const legend = html("p", { class: "footnote" },
            `${rankingRule(summary)} A bar spans the 95% interval of the rating.`);
        const columns = html("div", { class: "with-aside" },
            html("section", { class: "card" }, search, body, legend), standingsAside);
        return { title: "Standings", content: [top, columns], refresh };
    });
})();
