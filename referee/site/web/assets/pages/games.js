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
    const how = reasonLabel(meeting.reason);
    return html("tr", {},
        html("td", {}, html("span", { class: `result ${result.toLowerCase()}` }, result)),
        html("td", { class: "who" }, html("div", {}, entryLink(summary, meeting.opponent))),
        html("td", { class: "roomy" }, playerMark(meeting.seat),
            meeting.seat === 1 ? " first" : " second"),
        html("td", { class: "figure roomy" }, meeting.round),
        html("td", { class: "figure roomy" }, meeting.plies),
        html("td", { class: `roomy ${isFault && !meeting.points ? "fault" : "muted"}` },
            isFault && meeting.points ? `Opponent: ${how.toLowerCase()}` : how),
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

pages.set("pair", async (summary, name, opponent) => {
    findRow(summary, opponent);
    const view = await source.entry(findRow(summary, name));
    const meetings = meetingsOf(view).filter((meeting) => meeting.opponent === opponent);
    const score = tally(meetings);
    const own = shownName(summary, name);
    return {
        title: `${own} against ${shownName(summary, opponent)}`,
        content: [
            pageHeading([entryLink(summary, name), html("span", { class: "muted" }, " against "),
                entryLink(summary, opponent)],
            html("bdi", {}, own), ` scored ${points(score.points)} of ${score.games}: won ` +
                `${score.wins}, drew ${score.draws} and lost ${score.losses}.`),
            card("Games", meetingTable(summary, meetings, 50)),
        ],
    };
});
