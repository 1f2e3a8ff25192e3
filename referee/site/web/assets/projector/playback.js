// Loads the game in hand, and goes through its moves at the pace that was chosen.
"use strict";

class Playback {
    /**
     * @param {Progress} progress which keeps the move and the pace
     * @param {() => void} onChange
     * @param {() => void} onEnd in place of the last move, which comes with the result
     */
    constructor(progress, onChange, onEnd) {
        this.progress = progress;
        this.onChange = onChange;
        this.onEnd = onEnd;
        /** @type {GameView | null} */
        this.game = null;
        this.wanted = "";
        this.problem = "";
        this.isPlaying = false;
        this.timer = 0;
    }

    /**
     * @param {PairGame | undefined} listed
     * @param {Summary} summary
     */
    async load(listed, summary) {
        const wanted = listed?.played ? shownMark(listed) : "";
        if (wanted === this.wanted && !this.problem) return;
        Object.assign(this, { wanted, game: null, problem: "" });
        if (!listed || !wanted) return;
        const outcome = await source.game(listed.id, summary)
            .then((game) => ({ game }), (problem) => ({ problem: problemText(problem) }));
        if (wanted !== this.wanted) return;
        Object.assign(this, outcome);
        this.setPlaying(this.isPlaying);
        this.onChange();
    }

    /** @param {boolean} isPlaying */
    setPlaying(isPlaying) {
        this.isPlaying = isPlaying;
        clearInterval(this.timer);
        if (isPlaying) this.timer = setInterval(() => this.advance(), this.progress.msPerMove);
    }

    advance() {
        if (!this.game) return;
        const length = this.game.moves.length + (this.game.fault ? 1 : 0); // a fault takes a turn
        if (this.progress.ply + 1 >= length) {
            this.onEnd();
        } else {
            this.progress.ply++;
            this.onChange();
        }
    }
}
