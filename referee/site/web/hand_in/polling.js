// Keeps the page up to date: quickly while a result is due, and not at all while it is hidden.

import { msUntil, setClock } from "./clock.js";
import { loadGames } from "./games.js";
import { fetchJson, Refusal } from "./server.js";
import { state, update } from "./state.js";

const CHECKING_MS = 1500, RETRY_MS = 3000, PLAYING_MS = 4000, IDLE_MS = 20000;
const SETTLING_MS = 20000; // a version's games are scheduled a little after it begins to play
const ASSIGNMENT_MS = 300000;

let timer = 0;
let latestAsked = 0, latestShown = 0;
let playingChangedAt = 0, assignmentLoadedAt = 0, gamesLoadedAt = 0;

/** Its answer is newer than the call, and an older answer never replaces it. */
export async function loadMe() {
    const asked = ++latestAsked;
    /** @type {Me} */
    const me = await fetchJson("api/me");
    if (asked < latestShown) return me;
    latestShown = asked;
    setClock(me.now);
    if (me.playing !== state.me?.playing) [playingChangedAt, gamesLoadedAt] = [Date.now(), 0];
    update({ me });
    return me;
}

async function loadAssignment() {
    if (Date.now() - assignmentLoadedAt < ASSIGNMENT_MS) return;
    update({ assignment: await fetchJson("me/assignment") });
    assignmentLoadedAt = Date.now();
}

/** @param {Me} me */
async function loadGamesIfDue(me) {
    if (me.playing === null || Date.now() - gamesLoadedAt < RETRY_MS) return;
    gamesLoadedAt = Date.now();
    await loadGames();
}

/** @param {unknown} problem */
export function noteFailure(problem) {
    if (problem instanceof Refusal && problem.status === 401) update({ isLinkRefused: true });
    else update({ outage: problemText(problem) });
    assignmentLoadedAt = 0; // the server may come back with other options
}

function restMs() {
    const { me, games, outage } = state;
    if (!me || outage) return RETRY_MS;
    if (me.versions.some((v) => v.status === "checking" && !v.waits_for)) return CHECKING_MS;
    const isPlaying = games && games.total < games.scheduled;
    const rest = isPlaying || Date.now() - playingChangedAt < SETTLING_MS ? PLAYING_MS : IDLE_MS;
    if (!me.is_open || !me.deadline) return rest;
    return Math.min(rest, Math.max(msUntil(me.deadline), 0) + 300);
}

async function poll() {
    clearTimeout(timer);
    if (document.hidden || state.isLinkRefused) return;
    try {
        const me = await loadMe();
        await Promise.all([loadAssignment(), loadGamesIfDue(me)]);
        if (state.outage) update({ outage: null });
    } catch (problem) {
        noteFailure(problem);
    }
    clearTimeout(timer); // of a poll that overlapped this one
    timer = setTimeout(poll, restMs());
}

export function pollNow() {
    gamesLoadedAt = 0;
    poll();
}
