// A person's game against an engine. The page keeps the moves; the server knows the rules.
"use strict";

const PAUSE_BETWEEN_MOVES_MS = 700;

class Match {
    /**
     * @param {Summary} summary
     * @param {Opponent} opponent
     * @param {SavedGames} saved
     */
    constructor(summary, opponent, saved) {
        this.summary = summary;
        this.saved = saved;
        this.engine = new RemoteEngine(opponent);
        this.seat = 1;
        /** @type {Move[]} */
        this.moves = [];
        /** @type {Position | null} */
        this.position = null;
        /** @type {MoveProgress | null} the engine's latest, unless the person has moved since */
        this.answer = null;
        /** @type {MoveProgress | null} of the engine's move or a hint, while one is awaited */
        this.awaited = null;
        /** @type {Move | null} */
        this.hinted = null;
        this.isBusy = false;
        /** @type {(() => void) | null} of the latest request, if the server was away */
        this.retry = null;
        this.wish = new AbortController(); // for the latest request; an earlier one is dropped
        /** @type {PlayView} */
        this.view = new PlayView(this);
    }

    /** A game that has begun goes on with its version of the entry, whatever came after that. */
    obstacle() {
        return this.engine.handle ? null : whyUnplayable(this.summary, this.engine.opponent);
    }

    isOver() {
        return Boolean(this.answer?.fault) || (this.position?.winner ?? null) !== null;
    }

    /** @param {number} ply @returns {boolean} whether the person moves after that many plies */
    isOursAfter(ply) {
        return this.position?.movers[ply] === this.seat;
    }

    isOurTurn() {
        return !this.isOver() && !this.obstacle() && this.isOursAfter(this.moves.length);
    }

    canMove() {
        return !this.isBusy && this.isOurTurn();
    }

    mustPass() {
        const legal = this.position?.legal || [];
        return this.isOurTurn() && legal.length === 1 && isPass(this.summary, legal[0]);
    }

    /** @returns {number} the length of the line before the person's latest move, or -1 */
    undoPoint() {
        return this.moves.map((_, ply) => this.isOursAfter(ply)).lastIndexOf(true);
    }

    show() {
        this.view.show();
    }

    save() {
        const { seat, moves, answer, engine: { opponent, handle } } = this;
        this.saved.write(opponent, { seat, moves, handle, answer });
    }

    /**
     * Waits for the server, and uses its answer unless the game has moved on.
     * @template T
     * @param {(signal: AbortSignal) => Promise<T>} ask
     * @param {(answer: T) => void} use
     * @param {number} leastMs how long to hold a quick answer back
     */
    async waitFor(ask, use, leastMs = 0) {
        this.wish.abort();
        this.wish = new AbortController();
        const { signal } = this.wish;
        Object.assign(this, { isBusy: true, awaited: null, retry: null });
        this.show();
        const [outcome] = await Promise.allSettled([
            ask(signal), leastMs && new Promise((resolve) => setTimeout(resolve, leastMs)),
        ]);
        if (signal.aborted) return;
        Object.assign(this, { isBusy: false, awaited: null });
        const retry = () => {
            this.view.say();
            this.waitFor(ask, use);
        };
        if (outcome.status === "fulfilled") {
            use(outcome.value);
        } else {
            this.retry = outcome.reason instanceof PassingProblem ? retry : null;
            this.view.sayProblem(outcome.reason, retry);
        }
        this.show();
    }

    /**
     * @param {RemoteEngine} engine
     * @param {AbortSignal} signal
     */
    moveOf(engine, signal, plies = this.moves.length) {
        return engine.move(this.moves.slice(0, plies), signal, (progress) => {
            if (signal.aborted) return;
            this.awaited = progress;
            this.save(); // with the handle, which may be new
            this.show();
        });
    }

    /**
     * @param {Move[]} moves
     * @param {MoveProgress | null} answer the engine's, if that led here
     */
    goTo(moves, answer = null) {
        this.hinted = null;
        this.view.chooser.reset();
        if (!answer) this.view.say();
        this.waitFor((signal) => request("play/position", { moves }, signal), (position) => {
            Object.assign(this, { moves, position, answer });
            this.save();
            if (answer) this.view.sayAnswer(answer);
            if (this.isOver()) this.engine.stop();
            else if (!this.obstacle() && !this.isOursAfter(moves.length)) this.askOpponent();
        });
    }

    /**
     * An engine that keeps its own board may fault only because it was started again in mid-game.
     * So it is taken through its earlier turns, and asked once more.
     * @param {AbortSignal} signal
     * @returns {Promise<MoveProgress>}
     */
    async opponentsMove(signal) {
        const { engine, moves } = this;
        const answer = await this.moveOf(engine, signal);
        const turns = range(moves.length).filter((ply) => !this.isOursAfter(ply));
        if (!answer.fault || !turns.some((ply) => ply < answer.joined)) return answer;
        for (const ply of turns) {
            const again = await this.moveOf(engine, signal, ply);
            if (again.fault || again.move !== moves[ply]) return { ...answer, isExcused: true };
        }
        return { ...await this.moveOf(engine, signal), restart: answer.restart };
    }

    askOpponent() {
        // Each of several moves running stays on the board for long enough to be seen.
        const pause = this.answer ? PAUSE_BETWEEN_MOVES_MS : 0;
        this.waitFor((signal) => this.opponentsMove(signal), (answer) => {
            answer.restart ??= this.answer?.restart ?? null;
            this.goTo(answer.fault ? this.moves : [...this.moves, answer.move], answer);
        }, pause);
    }

    /** @param {Move} move */
    play(move) {
        this.view.reveal();
        this.goTo([...this.moves, move]);
    }

    /** @param {string} why */
    refuse(why) {
        this.view.reveal();
        this.view.say(why && html("p", { class: "fault" }, why));
    }

    hint() {
        if (!this.canMove()) return;
        const adviser = new RemoteEngine({ builtin: "best" });
        this.view.say(html("p", { class: "muted" }, "Looking for the best move…"));
        this.waitFor((signal) => this.moveOf(adviser, signal).finally(() => adviser.stop()),
            (answer) => {
                this.hinted = answer.fault ? null : answer.move;
                this.view.sayHint(answer);
            });
    }

    undo() {
        if (this.undoPoint() < 0) return;
        this.engine.stop();
        this.goTo(this.moves.slice(0, this.undoPoint()));
    }

    /** @param {SavedGame} game */
    enter({ seat, moves, handle, answer }, opponent = this.engine.opponent) {
        Object.assign(this, { seat, moves: [], position: null, answer: null });
        this.engine = new RemoteEngine(opponent, handle);
        this.view.say();
        this.goTo(moves, answer);
    }

    restart(seat = this.seat) {
        this.engine.stop();
        this.enter({ seat, moves: [], handle: null, answer: null });
    }

    /** @param {Opponent} opponent whose game goes on, if there is one */
    meet(opponent) {
        const fresh = { seat: this.seat, moves: [], handle: null, answer: null };
        this.saved.write("latest", opponent);
        this.enter(this.saved.read(opponent) || fresh, opponent);
    }

    /** @param {Opponent} opponent The game in hand is kept, once the person has moved in it. */
    changeOpponent(opponent) {
        if (this.position && this.undoPoint() < 0) {
            this.engine.stop();
            this.saved.write(this.engine.opponent, null);
        }
        this.meet(opponent);
    }

    /** @param {Summary} summary */
    refresh(summary) {
        const wasStuck = this.obstacle();
        this.summary = summary;
        if (wasStuck && !this.obstacle()) this.goTo(this.moves);
        else if (this.retry) this.retry();
        else this.show();
    }

    /** @param {KeyboardEvent} event @returns {boolean} whether it used the key */
    onKey(event) {
        if (event.repeat && /^[0-9]$/.test(event.key)) return true; // one press is one move
        if (this.view.chooser.onKey(event.key)) return true;
        if (/^h$/i.test(event.key)) this.hint();
        else if (/^u$/i.test(event.key)) this.undo();
        else return false;
        return true;
    }
}
