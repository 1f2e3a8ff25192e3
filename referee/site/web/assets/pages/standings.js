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

    /**
     * @param {Summary} summary
     * @param {Row} row
     * @param {Scale} scale
     */
    function tableRow(summary, row, scale) {
        const isLeader = row.rank >= 1 && row.rank <= 3 && row.points > 0;
        return html("tr", {},
            html("td", { class: "rank" },
                html("span", { class: isLeader ? `medal place-${row.rank}` : "medal" },
                    row.rank || "–")),
            html("th", { scope: "row", class: "who" }, html("div", {}, entryLink(summary, row.name),
                row.builtin && html("span", { class: "tag" }, "built-in"),
                row.status === "broken" && html("span", { class: "tag bad" }, "broken"))),
            html("td", { class: "figure strong" }, points(row.points)),
            html("td", { class: "figure wide" }, number(row.games)),
            html("td", { class: "figure roomy" }, `${row.wins}–${row.draws}–${row.losses}`),
            html("td", { class: `figure roomy ${row.faults ? "fault" : "muted"}` },
                number(row.faults)),
            html("td", { class: "figure" }, row.elo === null ? "" : rating(row.elo)),
            html("td", { class: "bars" }, interval(row, scale)));
    }

    /**
     * @param {Summary} summary
     * @param {string} search
     */
    function table(summary, search) {
        const scale = ratingScale(summary.standings);
        const rows = summary.standings.filter((row) =>
            `${row.name} ${row.display_name || ""}`.toLowerCase().includes(search));
        if (rows.length === 0) {
            const why = search ? "No entry has that in its name." : "There are no entries yet.";
            return html("p", { class: "empty" }, why);
        }
        const axis = html("span", { class: "axis", role: "img", "aria-label": "95% interval" },
            scale.ticks.map((tick) => html("span", { "--at": scale.place(tick) }, rating(tick))));
        return html("table", { class: "list standings" },
            tableHead(["#", "rank"], ["Entry", "who"], ["Points", "figure"],
                ["Games", "figure wide"], ["W–D–L", "figure roomy"], ["Faults", "figure roomy"],
                ["Elo", "figure"], [axis, "bars"]),
            html("tbody", {}, rows.map((row) => tableRow(summary, row, scale))));
    }

    /** @param {Summary} summary */
    function overview(summary) {
        const { played, scheduled } = summary;
        const share = scheduled ? played / scheduled : 0;
        return [
            pageHeading("Standings",
                counted(summary.standings.length, "entry", "entries"), " · ", conditions(summary)),
            html("div", { class: "progress" },
                html("p", {}, html("b", {}, number(played)), ` of ${counted(scheduled, "game")}`,
                    html("span", { class: "muted" },
                        share === 1 ? "all played" : `${Math.floor(share * 100)}%`)),
                meter(share)),
        ];
    }

    pages.set("standings", async (summary) => {
        const top = html("div", { class: "top" });
        const body = html("div");
        const search = html("input", {
            type: "search", placeholder: "Find an entry", "aria-label": "Find an entry",
            input: () => refresh(summary),
        });
        /** @param {Summary} latest */
        function refresh(latest) {
            summary = latest;
            search.hidden = summary.standings.length <= 12 && !search.value;
            fill(top, overview(summary));
            refill(body, table(summary, search.value.trim().toLowerCase()));
        }
        refresh(summary);
        const legend = html("p", { class: "footnote" },
            "A win is 1 point and a draw ½. A bar spans the 95% interval of the rating.");
        const columns = html("div", { class: "with-aside" },
            html("section", { class: "card" }, search, body, legend), standingsAside);
        return { title: "Standings", content: [top, columns], refresh };
    });
})();
