// What the instructor can do at each place in the show. Keys and buttons both come from this list.
"use strict";

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {string} label
 * @property {(() => void) | false} run false while it cannot be done
 */

/** @type {(show: Show) => Action[]} */
const actionsOf = (() => {
    const PACES_MS = [3000, 2000, 1500, 1000, 750, 500, 250, 100];
    const FEATURED_PAIRS = 3; // of a Swiss stage, that "next" plays before it shows the rest

    /** @type {(name: string, label: string, run: Action["run"]) => Action} */
    const action = (name, label, run) => ({ name, label, run });

    /** @type {(label: string, run: Action["run"]) => Action} */
    const next = (label, run) => action("next", label, run);

    const waiting = () => next(source.isLive ? "Waiting…" : "Not played", false);

    /** @param {Show} show */
    function toNextStage(show) {
        const { summary } = show.view;
        const { stage } = show.place;
        if (stage > 0 && stage >= summary.stage_count) {
            return next(isKnockout(summary) ? "The champion" : "The winner",
                () => show.go({ screen: "champion", stage }));
        }
        return next(stage ? stageName(summary, stage + 1) : "Start",
            () => show.go({ screen: "stage", stage: stage + 1 }));
    }

    /** @param {Show} show */
    function revealStage(show) {
        const { stage } = show.place;
        const games = show.hiddenGames(stage);
        return games.length > 0 && (() => show.go({ screen: "stage", stage }, games));
    }

    /** @param {Show} show */
    function nextOnStage(show) {
        const { pair, pairs, place: { stage }, view } = show;
        if (!pair) return waiting();
        const isSwiss = !isKnockout(view.summary);
        const open = pairs.filter((other) =>
            !other.is_done && (!isSwiss || other.slot < FEATURED_PAIRS));
        const isPicked = !pair.is_done && pair.slot === show.place.slot;
        const chosen = isPicked ? pair : open.find((other) => other.slot >= pair.slot) || open[0];
        if (chosen) {
            return next(`${chosen === pair ? "Open this" : "Next"} ${isSwiss ? "pair" : "tie"}`,
                () => show.openPair(chosen.slot));
        }
        if (show.stagesDone < stage) {
            const reveal = revealStage(show);
            return reveal ? next("The other results", reveal) : waiting();
        }
        if (!isSwiss) return toNextStage(show);
        return next("The table", () => show.go({ screen: "table", stage }));
    }

    /** @param {Show} show */
    function nextInGame(show) {
        const { playback, place: { stage, slot, id, isOver }, view: { summary } } = show;
        const pair = /** @type {Pair} */ (show.pair);
        if (!isOver) {
            if (playback.problem) return next("Skip to the result", () => show.endGame());
            if (!playback.wanted) return waiting();
            return playback.isPlaying ? next("Skip to the result", () => show.endGame())
                : next("Play", () => show.setPlaying(true));
        }
        const following = pair.is_done
            ? undefined : pair.games.find((game) => !game.played && game.id !== id);
        if (following) {
            return next("Next game", () => {
                show.openPair(pair.slot, following.id);
                show.setPlaying(true);
            });
        }
        if (!pair.is_done) return waiting();
        if (isKnockout(summary) && stage === summary.stage_count) return toNextStage(show);
        return next(isKnockout(summary) ? "To the bracket" : "To the pairs",
            () => show.go({ screen: "stage", stage, slot }));
    }

    /** @param {Show} show Only where there are earlier stages to pass over. */
    function skipAhead(show) {
        const { summary } = show.view;
        const isSwiss = !isKnockout(summary);
        const stage = summary.stage_count - (isSwiss ? 0 : BRACKET_COLUMNS - 1);
        if (stage <= Math.max(1, show.place.stage)) return [];
        /** @type {Place} */
        const place = isSwiss ? { screen: "table", stage: stage - 1 } : { screen: "stage", stage };
        return [action("last", `Skip to the last ${isSwiss ? "stage" : 2 ** BRACKET_COLUMNS}`,
            show.whole.stages.length >= stage &&
                (() => show.go(place, show.hiddenGames(stage - 1))))];
    }

    /** @param {Show} show */
    function pairResult(show) {
        const shown = show.pair?.games.filter((game) => game.played).length || 0;
        const hasMore = show.allGames.filter((game) => game.played).length > shown;
        return action("result", isKnockout(show.view.summary) ? "Tie's result" : "Pair's result",
            hasMore && (() => show.endPair()));
    }

    /**
     * @param {Show} show
     * @param {number} offset
     */
    function changePace(show, offset) {
        const pace = PACES_MS[PACES_MS.indexOf(show.progress.msPerMove) + offset];
        return pace !== undefined && (() => {
            show.progress.msPerMove = pace;
            show.setPlaying(show.playback.isPlaying);
        });
    }

    /** @param {Show} show */
    function inGame(show) {
        const { playback, place } = show;
        const isOn = !place.isOver && playback.game !== null;
        return [
            nextInGame(show),
            action("pause", playback.isPlaying ? "Pause" : "Resume",
                isOn && (() => show.setPlaying(!playback.isPlaying))),
            action("up", "− Move", playback.game !== null && (() => show.stepBack())),
            action("down", "+ Move", isOn && (() => show.stepForward())),
            action("slower", "Slower", changePace(show, -1)),
            action("faster", "Faster", changePace(show, 1)),
            pairResult(show),
        ];
    }

    /** @param {Show} show */
    function onStage(show) {
        const { pair, pairs } = show;
        return [
            nextOnStage(show),
            action("up", "↑", pair !== pairs[0] && (() => show.pick(-1))),
            action("down", "↓", pair !== pairs.at(-1) && (() => show.pick(1))),
            action("watch", "Watch", pair !== undefined && (() => show.openPair(pair.slot))),
            pairResult(show),
            action("all", "All results", revealStage(show)),
            ...skipAhead(show),
        ];
    }

    /** @param {Show} show */
    function atOpening(show) {
        const steps = show.earlierSteps;
        const resume = action("resume", "Go on from where you stopped", () => show.setSteps(steps));
        return [toNextStage(show), ...skipAhead(show), ...steps.length > 0 ? [resume] : []];
    }

    /** @type {Record<Place["screen"], (show: Show) => Action[]>} */
    const BY_SCREEN = {
        opening: atOpening, stage: onStage, game: inGame,
        table: (show) => [toNextStage(show)], champion: () => [],
    };

    return (show) => {
        const { steps } = show.progress;
        return [
            action("back", "Back", steps.length > 0 && (() => show.setSteps(steps.slice(0, -1)))),
            ...BY_SCREEN[show.place.screen](show),
        ];
    };
})();
