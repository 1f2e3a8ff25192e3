// An engine that the server runs for one game.
"use strict";

/**
 * @typedef {{builtin: string, entry?: undefined} | {entry: string, builtin?: undefined}} Opponent
 *
 * @typedef {object} MoveProgress how far a move has come
 * @property {"waiting" | "starting" | "thinking" | "moved" | "faulted" | "forgotten" | "replaced"}
 *     progress
 * @property {string | null} restart why this move needed a new process
 * @property {number} [place] in the queue, from 1, while it is waiting
 * @property {Move} move
 * @property {Note | null} note
 * @property {number} [bank_ms] what is left after the move
 * @property {{reason: string, detail: string, evidence?: string}} [fault]
 * @property {number} joined how many plies were played before the process that faulted started
 * @property {boolean} [isExcused] the fault may be our doing, as that process had missed turns
 */

class RemoteEngine {
    /**
     * @param {Opponent} opponent
     * @param {string | null} handle of a game that the server has begun
     */
    constructor(opponent, handle = null) {
        this.opponent = opponent;
        this.handle = handle;
        this.stopping = Promise.resolve();
    }

    /**
     * Asks until the engine has moved or faulted. The server holds each request for a moment.
     * @param {Move[]} moves
     * @param {AbortSignal} signal
     * @param {(progress: MoveProgress) => void} onProgress
     * @returns {Promise<MoveProgress>}
     */
    async move(moves, signal, onProgress) {
        await this.stopping; // or that request could overtake these, and end the new process
        let restart = null;
        for (;;) {
            this.handle ??= (await request("play/start", this.opponent, signal)).handle;
            /** @type {MoveProgress} */
            const answer = await request("play/move", { handle: this.handle, moves }, signal);
            if (answer.progress === "forgotten") {
                const cause = this.handle === COPIED_HANDLE ? "this tab was copied or restored"
                    : "the server had lost this game";
                restart = `${cause}, so this is its latest version`;
                this.handle = null;
                continue;
            }
            if (answer.progress === "replaced") {
                throw new Error("This game has gone on elsewhere. Start a new one.");
            }
            answer.restart ??= restart;
            if (answer.progress === "moved" || answer.progress === "faulted") return answer;
            onProgress(answer);
        }
    }

    /** Ends its process, and gives up any place in the queue. A later move starts it again. */
    stop() {
        if (!this.handle) return;
        // If this does not arrive, the server ends the process by its own limits.
        this.stopping = request("play/stop", { handle: this.handle }).catch(() => {});
    }
}
