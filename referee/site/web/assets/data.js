// The views that referee/site/ writes.
"use strict";

/**
 * @typedef {number | string} Move
 *
 * @typedef {object} PicturedState what a page gets in place of a rules file's own state
 * @property {number} to_move
 * @property {Picture} [picture]
 * @property {Labels[]} [labels] each player's, unless they are as in the state before
 * @property {Record<string, unknown>} [members] of the state, when there is no picture
 *
 * @typedef {object} Row
 * @property {number} key its place among the entries
 * @property {number} rank 0 for an opponent named by --against
 * @property {string} name
 * @property {string | null} display_name
 * @property {string | null} builtin such as "depth4"
 * @property {boolean} is_opponent
 * @property {string} status
 * @property {string | null} waits_for a tool that the server lacks, or "a fix"
 * @property {number} points with those for byes
 * @property {number} tiebreak
 * @property {number} byes
 * @property {number | null} seed from 1
 * @property {boolean} is_left_out
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} faults
 * @property {number | null} elo
 * @property {number} elo_low
 * @property {number} elo_high
 *
 * @typedef {object} Summary
 * @property {string} version differs for each report, and for each state of a live site
 * @property {string} game
 * @property {string} title
 * @property {string} move_noun
 * @property {boolean} zero_is_pass
 * @property {string} [about] a rules file's rules in plain words
 * @property {Rule[]} [rules] of a game in C
 * @property {PicturedState[]} [states] only the start, of a rules file's game
 * @property {string[]} [builtins] that a person may play; only the live site has them
 * @property {Record<string, number>} options
 * @property {number | null} time_ms null when the bank is the only limit
 * @property {number} [bank_ms]
 * @property {number} [increment_ms]
 * @property {"round-robin" | "against" | "swiss" | "knockout"} format
 * @property {number} stage how many are drawn
 * @property {number} stage_count how many there will be
 * @property {number} played
 * @property {number} scheduled
 * @property {number} shards how many files a report's games are in
 * @property {boolean} is_analysed false for a report that was written with --no-analysis
 * @property {boolean} shows_evidence
 * @property {Row[]} standings
 * @property {Map<string, Row>} byName
 *
 * @typedef {object} Crosstable
 * @property {string[]} names
 * @property {number[][]} rows for each name, fours of opponent, wins, draws and losses
 *
 * @typedef {object} PairGame
 * @property {string} id
 * @property {number} first which of the pair's entries moves first
 * @property {number} round
 * @property {boolean} is_further
 * @property {boolean} played
 * @property {number | null} winner the seat, or 0 for a draw
 * @property {string | null} reason
 *
 * @typedef {object} Pair
 * @property {number[]} entries
 * @property {number} slot from the top
 * @property {number[]} points
 * @property {boolean} is_done
 * @property {number | null} winner the entry
 * @property {boolean} by_seed
 * @property {PairGame[]} games
 *
 * @typedef {object} Stage
 * @property {Pair[]} pairs
 * @property {{entry: number, slot: number}[]} byes
 * @property {number[][] | null} table a Swiss's best after it: entry, rank, points and tie-break
 *
 * @typedef {object} StagesView an entry is its place in `names`
 * @property {string[]} names
 * @property {number} games_a_pair
 * @property {number} further_pairs
 * @property {number[]} seeding
 * @property {number[]} left_out
 * @property {Stage[]} stages those that are drawn
 * @property {Summary} summary
 *
 * @typedef {[string, number, number, number | null, string, number, number]} ListedGame
 *     id, opponent, seat, winner, reason, plies, round
 * @typedef {{reason: string, count: number, game: string, detail: string, evidence?: string}}
 *     FaultKind
 * @typedef {{games: number, moves: number, mean: number, slowest: number, tenths: number[],
 *     bank?: {most_used: number, tenths: number[]}}} Times
 * @typedef {{names: string[], games: ListedGame[], faults: FaultKind[], times: Times,
 *     problem: string | null, evidence: string | null}} EntryView
 *     `problem` is why it cannot start, and `evidence` is of that
 *
 * @typedef {{score?: any, depth?: number, nodes?: number, pv?: any, comment?: string}} Note
 * @typedef {{player: number, ply: number, detail?: string, evidence?: string}} GameFault
 *
 * @typedef {object} Analysis
 * @property {[string, string][]} values of the best move and the one played, for each ply
 * @property {(Move | null)[]} best_moves
 * @property {number[]} mistakes
 * @property {string} decided by a "move", the "opening", the "start" or a "fault", or "unknown"
 * @property {number | null} deciding_ply
 * @property {number[]} blunders
 * @property {{ply: number, text: string} | null} lesson the loser's blunder, or the deciding move
 *
 * @typedef {object} GameView
 * @property {string} id
 * @property {string[]} players
 * @property {number} round
 * @property {number} opening
 * @property {Move[]} moves
 * @property {number[]} ms
 * @property {(Note | null)[]} [notes]
 * @property {number | null} winner
 * @property {string} reason
 * @property {string} detail
 * @property {GameFault} [fault]
 * @property {GameFault} [second_fault]
 * @property {any[]} states
 * @property {number[][]} winning_cells each is a row from the top and a column from the left
 *
 * @typedef {object} Source
 * @property {boolean} [isLive]
 * @property {() => Promise<Summary>} summary
 * @property {() => Promise<Crosstable>} crosstable
 * @property {() => Promise<StagesView>} stages
 * @property {(row: Row) => Promise<EntryView>} entry
 * @property {(id: string, summary: Summary) => Promise<GameView>} game by any start of its id
 * @property {(game: GameView) => Promise<Analysis | undefined>} analysis
 */

/** Where the views come from: report_files.js fills it in, or the live site's connection.js. */
const source = /** @type {Source} */ ({});

async function loadSummary() {
    const summary = await source.summary();
    summary.byName = new Map(summary.standings.map((row) => [row.name, row]));
    return summary;
}

/**
 * @param {Summary} summary
 * @returns {Promise<StagesView>}
 */
async function loadStages(summary) {
    if (!hasStages(summary)) throw new Error("Only a Swiss or a knockout has stages.");
    return { ...await source.stages(), summary };
}

/** @param {Summary} summary */
function hasStages(summary) {
    return summary.format === "swiss" || isKnockout(summary);
}

/** @param {Summary} summary */
function isKnockout(summary) {
    return summary.format === "knockout";
}

/** @param {Summary} summary */
function isRulesFile(summary) {
    return summary.states !== undefined;
}

/**
 * @param {Summary} summary
 * @param {string} name
 */
function findRow(summary, name) {
    const row = summary.byName.get(name);
    if (!row) throw new Error("There is no entry of that name in this tournament.");
    return row;
}
