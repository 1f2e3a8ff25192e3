// How stages, ties and byes are put for a reader.
"use strict";

const SWISS_RANKING = "A bye counts as a win of each game of its stage. " +
    "Equal points are split by the tie-break, which is the sum of the opponents' points.";

/** @param {Summary} summary */
function stagesTitle(summary) {
    return isKnockout(summary) ? "Bracket" : "Stages";
}

/** @param {Summary} summary */
function formatName(summary) {
    return isKnockout(summary) ? "Knockout" : "Swiss";
}

/** @param {Summary} summary */
function formatProgress(summary) {
    const { stage, stage_count: count } = summary;
    return `${formatName(summary)}, ${stage ? `stage ${stage} of ${count}` : "not drawn yet"}`;
}

/**
 * @param {Summary} summary
 * @param {number} stage
 */
function stageName(summary, stage) {
    if (!isKnockout(summary)) return `Stage ${stage}`;
    const toCome = summary.stage_count - stage;
    const seats = 2 ** (toCome + 1);
    const isFull = stage > 1 || summary.standings.some((row) => row.seed === seats);
    return ["Final", "Semi-finals", "Quarter-finals"][toCome] ||
        (isFull ? `Last ${seats}` : "First stage");
}

/**
 * @param {StagesView} view
 * @param {number} entry
 */
function nameAt(view, entry) {
    return html("bdi", {}, shownName(view.summary, view.names[entry]));
}

/**
 * @param {Pair} pair
 * @param {number} entry whose points come first
 */
function scoreFor(pair, entry) {
    const side = pair.entries.indexOf(entry);
    return `${points(pair.points[side])}–${points(pair.points[1 - side])}`;
}

/** @param {Pair} pair */
function furtherGames(pair) {
    return counted(pair.games.filter((game) => game.is_further).length, "further game");
}

/** @param {Pair} pair What its score does not say, in a few words. */
function pairRemark(pair) {
    const played = pair.games.filter((game) => game.played).length;
    const isExtended = pair.games.some((game) => game.is_further);
    if (pair.by_seed) return "* still level, so the better seed wins";
    if (pair.is_done) return isExtended ? `after ${furtherGames(pair)}` : "";
    if (isExtended) return "was level, so it goes to further games";
    return played ? `${played} of ${pair.games.length} games played` : "";
}

/**
 * @param {StagesView} view
 * @param {Pair} pair
 * @returns {Child[]}
 */
function pairSentence(view, pair) {
    const lead = pair.winner ?? pair.entries[0];
    const other = pair.entries[1 - pair.entries.indexOf(lead)];
    const [one, two] = [nameAt(view, lead), nameAt(view, other)];
    const [score, remark] = [scoreFor(pair, lead), pairRemark(pair)];
    if (pair.by_seed && pair.points[0] === 0) {
        return [one, " won as the better seed, since neither it nor ", two, " started."];
    }
    if (pair.by_seed) return [one, " drew with ", two, `, ${score}, and won as the better seed.`];
    if (pair.winner !== null) return [one, " beat ", two, `, ${score}${remark && ` ${remark}`}.`];
    if (pair.is_done) return [one, " and ", two, ` finished level, ${score}.`];
    return [one, " meets ", two, remark ? `: ${score} so far (${remark}).` : "."];
}

/** @param {StagesView} view */
function byeRule(view) {
    return isKnockout(view.summary) ? "The best seeds go on without a game."
        : `A bye is worth ${counted(view.games_a_pair, "point")}, as if each game were won.`;
}

/** @param {StagesView} view */
function pairingRule(view) {
    const games = counted(view.games_a_pair, "game");
    if (!isKnockout(view.summary)) {
        return `Each stage pairs entries with like scores for ${games}, in both seats.`;
    }
    return `A tie is ${games}, in both seats. A level tie goes to further pairs of games on new ` +
        `openings, and after ${view.further_pairs} of those to the better seed.`;
}

/**
 * @param {StagesView} view
 * @param {number} count of those who share the title
 */
function championTitle(view, count) {
    return isKnockout(view.summary) ? "Champion" : count > 1 ? "Joint winners" : "Winner";
}
