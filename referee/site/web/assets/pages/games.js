// Lists of games, and the page of one pair.
"use strict";

/**
 * One entry's view of a game.
 * @typedef {object} Meeting
 * @property {string} id
 * @property {string} opponent
 * @property {number} seat
 * @property {number} points
 * @property {string} reason
 * @property {number} plies
 * @property {number} round
 * @property {boolean} [isFurther] played because a tie was level
 */

/**
 * @param {EntryView} view
 * @returns {Meeting[]}
 */
function meetingsOf(view) {
    return view.games.map(([id, opponent, seat, winner, reason, plies, round]) => ({
        id, seat, reason, plies, round,
        opponent: view.names[opponent],
        points: winner === seat ? 1 : winner === 0 ? 0.5 : 0,
    }));
}

/** @param {Meeting[]} meetings */
function tally(meetings) {
    const [losses, draws, wins] = [0, 0.5, 1].map((earned) =>
        meetings.filter((meeting) => meeting.points === earned).length);
    return { wins, draws, losses, games: meetings.length, points: wins + draws / 2 };
}

/**
 * @param {Summary} summary
 * @param {Meeting} meeting
 */
function meetingRow(summary, meeting) {
    const result = ["Lost", "Drew", "Won"][meeting.points * 2];
    const isFault = meeting.reason !== "rules";
    const reason = reasonLabel(meeting.reason);
    const how = isFault && meeting.points ? `Opponent: ${reason.toLowerCase()}` : reason;
    const howKind = isFault && !meeting.points ? "fault" : "muted";
    const seat = meeting.seat === 1 ? "first" : "second";
    const inBrief = html("p", { class: "cramped muted" }, playerMark(meeting.seat),
        ` ${seat} · round\u00a0${meeting.round} · `,
        isFault ? html("span", { class: howKind }, how) : counted(meeting.plies, "ply", "plies"));
    return html("tr", {},
        html("td", {}, html("span", { class: `result ${result.toLowerCase()}` }, result)),
        html("td", { class: "who" }, html("div", {}, entryLink(summary, meeting.opponent),
            meeting.isFurther && html("span", { class: "tag" }, "further game")), inBrief),
        html("td", { class: "roomy" }, playerMark(meeting.seat), ` ${seat}`),
        html("td", { class: "figure roomy" }, meeting.round),
        html("td", { class: "figure roomy" }, meeting.plies),
        html("td", { class: `roomy ${howKind}` }, how),
        html("td", { class: "figure" }, html("a", {
            href: address("game", meeting.id),
            "aria-label": `Replay game ${meeting.id.slice(0, 8)}`,
        }, "Replay")));
}

/**
 * @param {Summary} summary
 * @param {Meeting[]} meetings
 * @param {number} firstRows
 */
function meetingTable(summary, meetings, firstRows) {
    if (meetings.length === 0) return html("p", { class: "empty" }, "No games yet.");
    const head = tableHead(["Result", ""], ["Opponent", "who"], ["Moved", "roomy"],
        ["Round", "figure roomy"], ["Plies", "figure roomy"], ["Ending", "roomy"],
        ["Game", "figure"]);
    return longTable(head, meetings, (meeting) => meetingRow(summary, meeting), firstRows);
}

/**
 * Each stage in which two entries met, with what came of it.
 * @param {Summary} summary
 * @param {string[]} names
 */
async function loadTies(summary, names) {
    if (!hasStages(summary)) return [];
    const view = await loadStages(summary);
    return view.stages.flatMap((stage, index) => stage.pairs
        .filter((pair) => pair.entries.every((entry) => names.includes(view.names[entry])))
        .map((pair) => ({
            games: pair.games,
            sentence: html("p", {},
                html("a", { href: address("stages", index + 1, names[0]) },
                    stageName(summary, index + 1)),
                ": ", pairSentence(view, pair)),
        })));
}

pages.set("pair", async (summary, name, opponent) => {
    findRow(summary, opponent);
    const [view, ties] = await Promise.all(
        [source.entry(findRow(summary, name)), loadTies(summary, [name, opponent])]);
    const further = new Set(
        ties.flatMap((tie) => tie.games).flatMap((game) => game.is_further ? game.id : []));
    const meetings = meetingsOf(view).filter((meeting) => meeting.opponent === opponent)
        .map((meeting) => ({ ...meeting, isFurther: further.has(meeting.id) }));
    const score = tally(meetings);
    const own = shownName(summary, name);
    return {
        title: `${own} against ${shownName(summary, opponent)}`,
        content: [
            pageHeading(
                [entryLink(summary, name), html("span", { class: "muted" }, " against "),
                    entryLink(summary, opponent)],
                html("bdi", {}, own), ` scored ${points(score.points)} of ${score.games}: won ` +
                    `${score.wins}, drew ${score.draws} and lost ${score.losses}.`),
            card("Games", ties.map((tie) => tie.sentence), meetingTable(summary, meetings, 50)),
        ],
    };
});
