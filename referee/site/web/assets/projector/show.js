// Where the show is, and the ways in which it moves. Going back undoes a step, and hides it again.
"use strict";

class Show {
    /**
     * @param {StagesView} whole with every result, so not for drawing
     * @param {boolean} isResumed
     * @param {() => void} onChange
     */
    constructor(whole, isResumed, onChange) {
        this.whole = whole;
        this.onChange = onChange;
        this.progress = new Progress();
        /** Those of an earlier show, which may have been a rehearsal, wait to be asked for. */
        this.earlierSteps = isResumed ? [] : this.progress.steps.splice(0);
        this.playback = new Playback(this.progress, onChange, () => this.endGame());
        this.view = this.progress.shownPart(whole);
    }

    /** @returns {Place} */
    get place() {
        return this.progress.steps.at(-1)?.place || { screen: "opening", stage: 0 };
    }

    /** Those of the stage in hand, from the top. */
    get pairs() {
        const pairs = this.view.stages[this.place.stage - 1]?.pairs || [];
        return [...pairs].sort((a, b) => a.slot - b.slot);
    }

    /** The pair in hand: the one that was picked, or else the first with more to show. */
    get pair() {
        const { pairs, place } = this;
        return pairs.find((pair) => pair.slot === place.slot) ||
            pairs.find((pair) => !pair.is_done) || pairs.at(0);
    }

    /** The games of the pair in hand, shown or not. */
    get allGames() {
        const slot = this.pair?.slot;
        const pairs = this.whole.stages[this.place.stage - 1]?.pairs;
        return pairs?.find((pair) => pair.slot === slot)?.games || [];
    }

    /** How many moves of the game in hand are on the board. */
    get ply() {
        const moves = this.playback.game?.moves.length || 0;
        return this.place.isOver ? moves : Math.min(this.progress.ply, moves);
    }

    /** How many stages are shown to their end. */
    get stagesDone() {
        return this.view.stages.filter((stage) => stage.pairs.every((pair) => pair.is_done)).length;
    }

    /** It may not be, once a game has been voided. */
    isPlaceReached() {
        const { screen, stage, id, isOver } = this.place;
        if (screen === "table") return Boolean(this.view.stages[stage - 1]?.table);
        if (screen === "champion") return championsOf(this.view).length > 0;
        if (screen !== "game") return stage <= this.stagesDone + 1;
        const game = this.pair?.games.find((candidate) => candidate.id === id);
        return game !== undefined && (game.played || !isOver);
    }

    /** Follows any change to the steps or the results. */
    update() {
        const { progress, playback, whole } = this;
        this.view = progress.shownPart(whole);
        if (!this.isPlaceReached()) {
            const stage = Math.max(1, Math.min(this.stagesDone + 1, whole.summary.stage_count));
            progress.steps[progress.steps.length - 1].place = { screen: "stage", stage };
            playback.setPlaying(false);
        }
        playback.load(this.allGames.find((game) => game.id === this.place.id), whole.summary);
        this.save();
        this.onChange();
    }

    save() {
        if (this.earlierSteps.length === 0) this.progress.save();
    }

    /**
     * @param {Place} place
     * @param {PairGame[]} games whose results it shows
     */
    go(place, games = []) {
        const shown = games.filter((game) => game.played).map(shownMark);
        this.progress.steps.push({ place, shown });
        this.earlierSteps = [];
        this.playback.setPlaying(false);
        this.update();
    }

    /** @param {ShowStep[]} steps */
    setSteps(steps) {
        const { id } = this.place;
        this.progress.steps = steps;
        this.earlierSteps = [];
        if (id && id !== this.place.id) this.progress.ply = 0;
        this.playback.setPlaying(false);
        this.update();
    }

    /** @param {number} offset in pairs, downwards */
    pick(offset) {
        const { pairs, pair } = this;
        const picked = pair && pairs[pairs.indexOf(pair) + offset];
        if (!picked) return;
        this.place.slot = picked.slot;
        this.update();
    }

    /**
     * At its first game that is not yet shown, unless one is named.
     * @param {number} slot
     * @param {string} [named]
     */
    openPair(slot, named) {
        const games = this.pairs.find((pair) => pair.slot === slot)?.games || [];
        const id = named || (games.find((game) => !game.played) || games[0]).id;
        this.progress.ply = 0;
        this.go({ screen: "game", stage: this.place.stage, slot, id });
    }

    /** @param {boolean} isPlaying */
    setPlaying(isPlaying) {
        this.playback.setPlaying(isPlaying);
        this.onChange();
    }

    stepForward() {
        this.setPlaying(false);
        this.playback.advance();
    }

    stepBack() {
        const { game } = this.playback;
        if (this.place.isOver && game) {
            this.progress.ply = Math.max(0, game.moves.length - (game.fault ? 0 : 1));
            this.go({ ...this.place, isOver: false });
        } else {
            this.progress.ply = Math.max(0, this.progress.ply - 1);
            this.setPlaying(false);
        }
    }

    endGame() {
        const { place } = this;
        this.go({ ...place, isOver: true }, this.allGames.filter((game) => game.id === place.id));
    }

    /** Shows the result of the pair in hand without its games. */
    endPair() {
        this.go({ screen: "stage", stage: this.place.stage, slot: this.pair?.slot }, this.allGames);
    }

    /**
     * The played games up to the end of a stage whose results are still hidden.
     * @param {number} stage
     */
    hiddenGames(stage) {
        return this.whole.stages.slice(this.stagesDone, stage).flatMap(({ pairs }, index) => {
            const shown = this.view.stages[this.stagesDone + index]?.pairs || [];
            return pairs.flatMap((pair, at) => pair.games.filter((game, number) =>
                game.played && !shown[at]?.games[number]?.played));
        });
    }
}
