// Hands a version in, and never says that it is stored, or is not, without knowing.

import { serverTime } from "./clock.js";
import { pack } from "./packing.js";
import { loadMe, noteFailure, pollNow } from "./polling.js";
import { fetchBlob, postVersion, Refusal } from "./server.js";
import { newestNumber, state, update } from "./state.js";

/**
 * @typedef {object} Errand
 * @property {string} subject as a sentence begins with it
 * @property {string} path
 * @property {Blob | null} body
 * @property {string} contents
 * @property {(version: Version) => boolean | Promise<boolean>} isSame
 *
 * @typedef {import("./state.js").Delivery} Delivery
 */

const MOST_TRIES = 3, REST_MS = 2000;
const UNREADABLE = "Your browser could not read the files. Copy them to a plain folder, such as " +
    "your desktop, and choose them there.";
const TOO_LATE = "The deadline has passed, and the server does not have it. Only what is listed " +
    "among your versions counts.";

let current = new AbortController();

/** A new try takes the place of one that is under way. */
function begin() {
    current.abort();
    current = new AbortController();
    scrollTo(0, 0);
    return current.signal;
}

/**
 * @param {AbortSignal} signal
 * @param {Delivery} delivery
 */
function tell(signal, delivery) {
    if (!signal.aborted) update({ delivery: { ...delivery, time: serverTime() } });
}

/**
 * @param {Errand} errand
 * @param {number} known the newest version from before it
 */
async function findStored(errand, known) {
    const { versions } = await loadMe();
    for (const version of versions.filter(({ number }) => number > known)) {
        if (await errand.isSame(version)) return version.number;
    }
    return null;
}

/**
 * Only the answer may have been lost. Waits for the server, and asks it.
 * @param {Errand} errand
 * @param {number} known
 * @param {AbortSignal} signal
 */
async function settleDoubt(errand, known, signal) {
    tell(signal, {
        phase: "unsure", canStop: true, headline: `${errand.subject} may not have arrived`,
        advice: "The server did not confirm it. Keep this page open: it will find out, and " +
            "send it again if need be. Meanwhile, check your connection.",
    });
    while (!signal.aborted && !state.isLinkRefused) {
        await new Promise((resolve) => setTimeout(resolve, REST_MS));
        try {
            return await findStored(errand, known);
        } catch (problem) {
            noteFailure(problem);
        }
    }
    return null;
}

/**
 * @param {Errand} errand
 * @param {AbortSignal} signal
 */
function post({ subject, path, body }, signal) {
    /** @param {number} share */
    const showProgress = (share) => tell(signal, {
        phase: "busy", share, canStop: true, headline: `${subject} is on its way`,
        advice: "It is not in yet. Keep this page open.",
    });
    showProgress(0);
    return postVersion(path, body, signal, showProgress);
}

/**
 * @param {Errand} errand
 * @param {AbortSignal} signal
 */
async function postUntilStored(errand, signal) {
    const known = newestNumber();
    for (let tries = 0; tries < MOST_TRIES && !signal.aborted; tries++) {
        try {
            return await post(errand, signal);
        } catch (problem) {
            // A server that is stopping may still store what it has.
            if (problem instanceof Refusal && problem.status !== 503) throw problem;
        }
        const stored = await settleDoubt(errand, known, signal);
        if (stored) return stored;
        if (!state.me?.is_open) throw new Error(TOO_LATE);
    }
    throw new Error("It got lost each time. Send it again, on another network if you can.");
}

/**
 * @param {Errand} errand
 * @param {AbortSignal} signal
 */
async function deliver(errand, signal) {
    const { subject, contents } = errand;
    try {
        const version = await postUntilStored(errand, signal);
        const headline = `${subject} is stored as version ${version}`;
        tell(signal, { phase: "stored", headline, advice: contents, version });
    } catch (problem) {
        const isFinal = problem instanceof Refusal && [400, 404, 413].includes(problem.status);
        tell(signal, {
            phase: "refused", headline: `${subject} was not handed in`,
            advice: problemText(problem),
            retry: isFinal ? undefined : () => deliver(errand, begin()),
        });
    }
    pollNow();
}

/**
 * @param {Version} version
 * @param {Blob} body
 */
async function hasBytes(version, body) {
    if (version.size !== body.size) return false;
    const stored = await fetchBlob(`me/versions/${version.number}`);
    const [theirs, ours] = await Promise.all(
        [stored, body].map(async (blob) => new Uint8Array(await blob.arrayBuffer())));
    return theirs.every((byte, index) => byte === ours[index]);
}

/** @param {Promise<import("./choosing.js").Chosen[]>} chosen */
export async function handIn(chosen) {
    const signal = begin();
    tell(signal, { phase: "busy", headline: "Reading your files", canStop: true });
    try {
        const mostBytes = state.assignment?.max_upload_bytes ?? Infinity;
        const { filename, body, contents } = await pack(await chosen, mostBytes);
        await deliver({
            subject: filename, body, contents, isSame: (version) => hasBytes(version, body),
            path: `api/me/versions?filename=${encodeURIComponent(filename)}`,
        }, signal);
    } catch (problem) {
        const advice = problem instanceof DOMException ? UNREADABLE : problemText(problem);
        tell(signal, { phase: "refused", headline: "That was not handed in", advice });
    }
}

/** @param {number} earlier */
export function goBack(earlier) {
    update({ goingBackTo: null });
    deliver({
        subject: `A copy of version ${earlier}`, path: `me/again/${earlier}`, body: null,
        contents: "", isSame: (version) => version.copy_of === earlier,
    }, begin());
}

export function stopSending() {
    tell(begin(), {
        phase: "unsure", headline: "You stopped the upload",
        advice: "It counts only if it appears among your versions. If not, hand it in again.",
    });
    pollNow();
}
