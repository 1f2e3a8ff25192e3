// The student's own games, each with its log and a link to its public replay.

import { loadGames, toggleGame } from "../games.js";
import { noteFailure } from "../polling.js";
import { state, update } from "../state.js";
import { button, namedCard, output, publicLink } from "./controls.js";

const RESULTS = { win: "Won", draw: "Drew", loss: "Lost", none: "None" };

/** @param {OwnGame} game */
function ending({ reason, plies, is_own_fault: isOwnFault }) {
    if (reason === "rules") return counted(plies, "ply", "plies");
    const fault = reasonLabel(reason).toLowerCase();
    return isOwnFault ? html("span", { class: "fault" }, `your program: ${fault}`)
        : `opponent: ${fault}`;
}

/** @param {import("../state.js").OpenGame} open */
function reportParts({ report, problem }) {
    if (problem) return [html("p", { class: "fault" }, problem, " Close this, and try again.")];
    if (!report) return [html("p", { class: "muted" }, "Loading…")];
    const { fault, log } = report;
    return [
        fault && html("div", { class: "problem" },
            faultText(fault.detail || report.detail || "", fault.evidence || undefined)),
        log ? output("Your program's log", log) : html("p", { class: "muted" },
            "No log is kept of this game. What your program prints to stderr appears here."),
    ];
}

/**
 * @param {OwnGame} game
 * @param {boolean} isListed false for one that is shown only because it is open
 */
function gameRow(game, isListed) {
    const open = state.openGames.get(game.id);
    const result = RESULTS[game.result];
    const which = `game ${game.id.slice(0, 8)} against ${game.opponent}`;
    return html("li", { "data-key": game.id },
        html("span", { class: `result ${result.toLowerCase()}` }, result),
        html("div", { class: "about" }, html("b", {}, html("bdi", {}, game.opponent)),
            !isListed && html("span", { class: "tag" }, "earlier"),
            html("p", { class: "muted" },
                `you moved ${game.seat === 1 ? "first" : "second"} · `, ending(game))),
        html("div", { class: "actions" },
            button("log", "Log", () => toggleGame(game),
                { "aria-expanded": String(Boolean(open)), "aria-label": `Log of ${which}` }),
            publicLink("Replay", ["game", game.id],
                { class: "button", "aria-label": `Replay ${which}` })),
        open && html("div", { class: "parts" }, reportParts(open)));
}

/**
 * A game that is being read stays, however many newer ones come.
 * @param {OwnGame[]} games
 */
function gameRows(games) {
    const { gamesWanted, openGames } = state;
    const shown = games.filter(({ id }, index) => index < gamesWanted || openGames.has(id));
    const gone = [...openGames.values()].filter(({ game }) => !games.some((g) => g.id === game.id));
    return [...shown.map((game) => gameRow(game, true)),
        ...gone.map(({ game }) => gameRow(game, false))];
}

/** @param {OwnGames} games */
function score({ total, scheduled, wins, draws, losses, faults }) {
    if (total === 0) return html("p", { class: "muted" }, "None is played yet. They appear here.");
    return html("p", { class: "score" },
        html("b", {}, `Won ${number(wins)}, drew ${number(draws)} and lost ${number(losses)}`),
        total < scheduled && `, with ${number(scheduled - total)} still to play`, ". ",
        faults > 0 && html("span", { class: "fault" },
            `${counted(faults, "game")} ended by a fault of your program. Open Log for the fix.`));
}

function showMore() {
    update({ gamesWanted: state.gamesWanted + 50 });
    loadGames().catch(noteFailure);
}

/** @param {Me} me */
export function gamesCard(me) {
    const { games, gamesWanted } = state;
    if (!games || me.playing === null) return null;
    return namedCard("games", "Your games",
        html("p", { class: "muted" }, `As version ${me.playing} plays, these are its games.`),
        score(games),
        html("ul", { class: "rows" }, gameRows(games.games)),
        games.total > gamesWanted &&
            button("more", `Show more (${number(games.total - gamesWanted)} left)`, showMore),
        me.public_name && html("p", { class: "footnote" }, "On the public site you are ",
            publicLink(me.public_name, ["entry", me.public_name]),
            ". Replays are public, but your code is not."));
}
