// One entry's page, written for its author.
"use strict";

(() => {
    /**
     * @param {string} label
     * @param {string} value
     * @param {string} remark
     */
    function tile(label, value, remark) {
        return html("div", { class: "card tile" }, html("span", { class: "muted" }, label),
            html("b", {}, value), html("span", { class: "muted" }, remark));
    }

    /**
     * @param {Summary} summary
     * @param {Row} row
     */
    function rankTile(summary, row) {
        if (row.is_opponent) return tile("Rank", "None", "it is an opponent for the others");
        if (row.is_left_out) return tile("Rank", "None", "it is left out");
        if (!row.games && !row.points) return tile("Rank", "None", "no game played yet");
        const ranked = summary.standings.filter((other) => other.rank && !other.is_left_out);
        return tile("Rank", String(row.rank), `of ${ranked.length}`);
    }

    /** @param {Row} row */
    function faultsRemark(row) {
        if (row.faults) return "games lost by a fault";
        if (row.status === "broken" || row.is_left_out) return "but it cannot start";
        return row.games ? "nothing to fix" : "no game played yet";
    }

    /**
     * @param {Summary} summary
     * @param {Row} row
     */
    function tiles(summary, row) {
        const [elo, low, high] = [row.elo || 0, row.elo_low, row.elo_high].map(rating);
        const earned = row.wins + row.draws / 2;
        const forByes = row.points > earned ? `; byes add ${points(row.points - earned)}` : "";
        return html("div", { class: "tiles" },
            rankTile(summary, row),
            tile("Points", `${points(earned)} of ${number(row.games)}`,
                `won ${row.wins}, drew ${row.draws}, lost ${row.losses}${forByes}`),
            row.elo === null
                ? tile("Elo", "None", row.games ? "it started no game" : "no game to rate")
                : tile("Elo", elo, `likely ${low} to ${high}`),
            tile("Faults", number(row.faults), faultsRemark(row)));
    }

    /** @param {string} cause */
    function waitingCard(cause) {
        const why = cause === "a fix" ? "The server cannot build this entry yet."
            : ["This entry needs the program ", html("b", {}, cause),
                ", which is missing or broken on the server."];
        return card("Waiting for the server", html("p", {}, why,
            " It loses no game meanwhile. Tell your instructor: its games are played once the " +
            "server is fixed."));
    }

    /** @param {Summary} summary */
    function leftOutCard(summary) {
        const draw = isKnockout(summary) ? "bracket" : "first stage";
        return card("Left out", html("p", {},
            `This entry could not start when the ${draw} was drawn, and no entry can join or ` +
            "change after that. Fix it, and ask your instructor whether it can play in another " +
            "tournament."));
    }

    /**
     * @param {Summary} summary
     * @param {EntryView} view
     */
    function faultsCard(summary, { faults, problem, evidence }) {
        const articles = faults.map((fault) => html("article", { class: "problem" },
            html("h3", {}, `${reasonLabel(fault.reason)} in ${counted(fault.count, "game")}`),
            faultText(fault.detail, fault.evidence),
            evidenceHint(summary, fault.reason, fault.game),
            html("a", { href: address("game", fault.game, "end") }, "See it happen")));
        if (problem && !faults.some((fault) => fault.reason === "no_start")) {
            articles.unshift(html("article", { class: "problem" },
                html("h3", {}, "It cannot start"), faultText(problem, evidence || undefined),
                !evidence && evidenceHint(summary, "no_start", null)));
        }
        return articles.length > 0 && card("What to fix", articles);
    }

    /**
     * @param {number[]} tenths the last is for those that went over
     * @param {string} noun what is counted
     * @param {string} whole what they are tenths of
     * @param {string} half the label in the middle
     */
    function histogram(tenths, noun, whole, half) {
        const tallest = Math.max(1, ...tenths);
        const bars = tenths.map((count, tenth) => {
            const span = tenth === 10 ? "over" : `${tenth * 10}% to ${tenth * 10 + 10}% of`;
            return html("div", {
                class: tenth === 10 ? "over" : null, "--share": count / tallest, role: "img",
                "aria-label": `${counted(count, noun)} took ${span} the ${whole}`,
            }, count > 0 && html("span", {}, number(count)));
        });
        return [
            html("div", { class: "histogram" }, bars),
            html("div", { class: "histogram-axis" }, html("span", {}, "0"), html("span", {}, half),
                html("span", {}, whole)),
        ];
    }

    /**
     * @param {Times} times
     * @param {number | null} limit
     * @param {string} start of the first sentence
     */
    function moveTimes(times, limit, start) {
        const words = html("p", {}, `${start} slowest move took `,
            html("b", {}, duration(times.slowest)),
            limit ? `, which is ${percent(times.slowest / limit)} of the ${duration(limit)} allowed`
                : "",
            `. The average was ${duration(times.mean)}.`,
            times.slowest > 0.9 * (limit || Infinity) &&
                " Stop searching sooner, or you may lose on time.");
        if (!limit) return [words];
        return [words, ...histogram(times.tenths, "move", "limit", duration(limit / 2)),
            html("p", { class: "footnote" }, `${counted(times.moves, "move")}, by time ` +
                "taken. A move that never came is a fault, and is not counted here.")];
    }

    /**
     * @param {Summary} summary
     * @param {NonNullable<Times["bank"]>} bank
     */
    function bankTimes(summary, { most_used: mostUsed, tenths }) {
        const games = tenths.reduce((sum, count) => sum + count);
        const [nearly, emptied] = tenths.slice(9);
        return [
            html("p", {}, emptied > 0
                ? ["Your bank ran out in ", html("b", {}, counted(emptied, "game")), "."]
                : ["The most that a game took you was ", html("b", {}, duration(mostUsed)), "."],
            emptied + nearly > 0 && " To make the bank last, spend about a twentieth of " +
                "bank_ms on each move."),
            ...histogram(tenths, "game", "bank", "half"),
            html("p", { class: "footnote" }, `${counted(games, "game")}, by the share of the ` +
                `bank ${summary.increment_ms ? "and its increments " : ""}that you spent. ` +
                "Past the line, it ran out."),
        ];
    }

    /**
     * @param {Summary} summary
     * @param {EntryView} view
     */
    function timeCard(summary, view) {
        const times = view.times;
        if (times.moves === 0) return card("Time", html("p", { class: "empty" }, "No moves yet."));
        const isSample = times.games < view.games.length;
        const start = isSample ? `In ${times.games} of your games, the` : "Your";
        return card("Time", moveTimes(times, summary.time_ms, start),
            times.bank && bankTimes(summary, times.bank));
    }

    /** @param {string} builtin Orders our engines from the weakest. */
    function rung(builtin) {
        return builtin === "random" ? 0 : builtin === "best" ? 1000 : Number(builtin.slice(5));
    }

    /** @typedef {{row: Row, score: ReturnType<typeof tally>}} Rival */

    /**
     * @param {Summary} summary
     * @param {Meeting[]} meetings
     * @returns {Rival[]} in the order of the standings
     */
    function rivalsOf(summary, meetings) {
        /** @type {Map<string, Meeting[]>} */
        const groups = new Map();
        for (const meeting of meetings) {
            const group = groups.get(meeting.opponent) || [];
            group.push(meeting);
            groups.set(meeting.opponent, group);
        }
        return summary.standings.filter((row) => groups.has(row.name))
            .map((row) => ({ row, score: tally(groups.get(row.name) || []) }));
    }

    /**
     * @param {string} name
     * @param {Rival} rival
     */
    function scoreCells(name, { row, score }) {
        return [
            html("td", { class: "share" }, meter(score.points / score.games)),
            html("td", { class: "figure" }, html("a", { href: address("pair", name, row.name) },
                `${points(score.points)} of ${score.games}`)),
        ];
    }

    /**
     * @param {string} name
     * @param {Rival[]} rivals
     */
    function ladderCard(name, rivals) {
        const ladder = rivals.filter((rival) => rival.row.builtin)
            .sort((a, b) => rung(String(b.row.builtin)) - rung(String(a.row.builtin)));
        if (ladder.length === 0) return null;
        const beaten = ladder.find(({ score }) => score.points > score.games / 2);
        return card("The ladder",
            html("p", {}, beaten
                ? ["The highest rung that you outscored is ",
                    html("b", {}, `@${beaten.row.builtin}`), "."]
                : "You have not outscored one of the built-in engines yet."),
            html("table", { class: "list" }, html("tbody", {}, ladder.map((rival) => html("tr", {},
                html("th", { scope: "row" }, `@${rival.row.builtin}`), scoreCells(name, rival))))),
            html("p", { class: "footnote" }, "@depthN is minimax that looks N plies ahead."));
    }

    /**
     * @param {Summary} summary
     * @param {string} name
     * @param {Rival[]} rivals
     */
    function opponentsCard(summary, name, rivals) {
        const head = tableHead(["#", "rank"], ["Opponent", "who"], ["W–D–L", "figure roomy"],
            ["Share", "share"], ["Points", "figure"]);
        return card("Results by opponent", longTable(head, rivals, (rival) => html("tr", {},
            html("td", { class: "rank muted" }, rival.row.rank || "–"),
            html("th", { scope: "row", class: "who" },
                html("div", {}, entryLink(summary, rival.row.name))),
            html("td", { class: "figure roomy" },
                `${rival.score.wins}–${rival.score.draws}–${rival.score.losses}`),
            scoreCells(name, rival))));
    }

    /**
     * @param {Summary} summary
     * @param {string} name
     * @param {Meeting[]} meetings
     * @param {string} chosen the filter, which the address keeps
     */
    function gamesCard(summary, name, meetings, chosen) {
        /** @type {[string, (meeting: Meeting) => boolean][]} */
        const filters = [
            ["All", () => true],
            ["Won", (meeting) => meeting.points === 1],
            ["Drew", (meeting) => meeting.points === 0.5],
            ["Lost", (meeting) => meeting.points === 0],
            ["Faults", (meeting) => meeting.points === 0 && meeting.reason !== "rules"],
        ];
        const kinds = filters.map(([label, keeps]) =>
            ({ label, value: label.toLowerCase(), kept: meetings.filter(keeps) }));
        const shown = kinds.find(({ value, kept }) => value === chosen && kept.length) || kinds[0];
        const list = html("div", {}, meetingTable(summary, shown.kept, 12));
        const choices = kinds.map(({ label, value, kept }) => {
            const change = () => {
                fill(list, meetingTable(summary, kept, 12));
                history.replaceState(history.state, "", address("entry", name, value));
            };
            const checked = value === shown.value;
            return kept.length > 0 && html("label", {},
                html("input", { type: "radio", name: "filter", value, checked, change }),
                `${label} ${number(kept.length)}`);
        });
        return card("Games", html("div", { class: "choices" }, choices), list);
    }

    pages.set("entry", async (summary, name, filter = "") => {
        const row = findRow(summary, name);
        const view = await source.entry(row);
        const meetings = meetingsOf(view);
        const rivals = rivalsOf(summary, meetings);
        const title = shownName(summary, name);
        const canPlay = pages.has("play") && row.status !== "broken" && !row.waits_for;
        return {
            title,
            content: [
                html("div", { class: "top" },
                    pageHeading(html("bdi", {}, title),
                        title !== name && [html("bdi", {}, name), " · "], conditions(summary)),
                    canPlay && html("a", { class: "button", href: address("play", name) },
                        "Play against it")),
                row.waits_for && waitingCard(row.waits_for),
                row.is_left_out && leftOutCard(summary),
                tiles(summary, row),
                faultsCard(summary, view),
                html("div", { class: "halves" }, timeCard(summary, view), ladderCard(name, rivals)),
                rivals.length > 0 && opponentsCard(summary, name, rivals),
                gamesCard(summary, name, meetings, filter),
            ],
        };
    });
})();
