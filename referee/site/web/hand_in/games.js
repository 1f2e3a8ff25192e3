// Loads the student's own games, and the log of each that they open.

import { fetchJson } from "./server.js";
import { state, update } from "./state.js";

/** A game that ends between two pages of the list shifts it, so one may come twice. */
export async function loadGames() {
    /** @type {OwnGames} */
    const first = await fetchJson("me/games?offset=0");
    const games = [...first.games];
    while (games.length < Math.min(state.gamesWanted, first.total)) {
        const next = await fetchJson(`me/games?offset=${games.length}`);
        if (next.games.length === 0) break;
        games.push(...next.games);
    }
    update({ games: { ...first, games: [...new Map(games.map((g) => [g.id, g])).values()] } });
}

/** @param {OwnGame} game */
export async function toggleGame(game) {
    /** @type {import("./state.js").OpenGame} */
    const open = { game };
    if (state.openGames.delete(game.id)) return update();
    state.openGames.set(game.id, open);
    update();
    try {
        open.report = await fetchJson(`me/games/${encodeURIComponent(game.id)}`);
    } catch (problem) {
        open.problem = problemText(problem);
    }
    update();
}
