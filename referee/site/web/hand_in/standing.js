// The answer to "is my program in, and does it play?", in words.

/**
 * @typedef {object} Standing
 * @property {"none" | "waiting" | "good" | "mixed" | "bad"} tone
 * @property {string} headline
 * @property {string} advice
 */

/** @param {Me} me */
function playingVersion(me) {
    return me.versions.find((version) => version.number === me.playing);
}

/** @param {Version} version */
export function queueLabel({ waits_for: lack, is_being_checked: isBeingChecked, place }) {
    if (lack) return "On hold";
    if (isBeingChecked) return "Being checked";
    return place ? `Number ${place} in the queue` : "In the queue";
}

/** @param {Version} version */
function waitingAdvice({ waits_for: lack }) {
    if (!lack) return "It is in time, however long the check takes. Its result will show here.";
    return `It was received in time, but the server needs ${lack} to check it. You need not send ` +
        "it again. If this lasts, tell your instructor: it cannot play until then.";
}

/**
 * @param {Version} latest
 * @param {Version | undefined} fallback
 * @returns {Standing}
 */
function whileChecking(latest, fallback) {
    return {
        tone: "waiting",
        headline: `Version ${latest.number} is in. ${queueLabel(latest)}`,
        advice: waitingAdvice(latest) +
            (fallback ? ` Until it passes, version ${fallback.number} plays.` : ""),
    };
}

/**
 * @param {Me} me
 * @param {Version} latest
 * @param {Version | undefined} fallback
 * @returns {Standing}
 */
function afterFailure(me, latest, fallback) {
    const next = me.is_open ? "Make the fix below, and hand it in again." : "The reason is below.";
    if (fallback) {
        return {
            tone: "mixed",
            headline: `Version ${latest.number} failed. Your older version ${fallback.number} ` +
                "still plays",
            advice: `What you changed since version ${fallback.number} does not count. ${next}`,
        };
    }
    return {
        tone: "bad",
        headline: `Version ${latest.number} is in, but it failed the check`,
        advice: (me.playing === latest.number ? "As none of yours has passed, it plays as it is, " +
            "and loses each game in which this happens. " : "") + next,
    };
}

/**
 * @param {Me} me
 * @returns {Standing}
 */
function beforeAnyVersion(me) {
    if (!me.is_open) {
        return {
            tone: "bad", headline: "Nothing was handed in",
            advice: "No upload of yours arrived before the deadline.",
        };
    }
    return {
        tone: "none", headline: "Nothing is handed in yet",
        advice: "Hand something in early, even if it plays at random. You can replace it later.",
    };
}

/**
 * @param {Me} me
 * @returns {Standing}
 */
export function standingOf(me) {
    const latest = me.versions.at(-1);
    if (!latest) return beforeAnyVersion(me);
    const playing = playingVersion(me);
    const fallback = playing?.status === "passed" ? playing : undefined;
    if (latest.status === "checking") return whileChecking(latest, fallback);
    if (latest.status === "failed") return afterFailure(me, latest, fallback);
    return {
        tone: "good", headline: `Version ${latest.number} is in, and it plays`,
        advice: "It passed the check, and is the one that counts." +
            (me.is_open ? " You can still improve it, and hand it in again." : ""),
    };
}

/**
 * Good news of an earlier version must not pass for news of an upload that is not in.
 * @param {Standing} before
 * @param {import("./state.js").Delivery | null} delivery
 * @returns {Standing}
 */
export function standingDuring(before, delivery) {
    if (!delivery || delivery.phase === "stored") return before;
    const advice = `This still stands: ${before.headline}.`;
    /** @type {Record<string, Standing>} */
    const standings = {
        busy: { tone: "waiting", headline: "Your upload is on its way", advice },
        unsure: { tone: "mixed", headline: "Your last upload may not be in", advice },
        refused: { tone: "bad", headline: "Your last upload is not in", advice },
    };
    return standings[delivery.phase];
}
