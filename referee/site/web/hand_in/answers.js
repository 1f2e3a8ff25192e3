// The types of what the server answers a student. No page loads this file.

/**
 * @typedef {object} Version
 * @property {number} number
 * @property {string} received
 * @property {"checking" | "passed" | "failed"} status
 * @property {string | null} detail what happened, and the fix
 * @property {string | null} evidence what the engine or the compiler wrote
 * @property {string} filename
 * @property {number} size
 * @property {string} by
 * @property {number | null} copy_of
 * @property {number | null} place in the queue, from 1
 * @property {boolean} is_being_checked
 * @property {string | null} waits_for a tool's name, or "a fix", while the host cannot check it
 * @property {string | null} program
 * @property {string | null} language
 * @property {CheckStep[]} checks
 * @property {string | null} exchange
 * @property {string | null} position
 * @property {string[]} figures
 * @property {string[]} notes
 *
 * @typedef {object} CheckStep
 * @property {string} title
 * @property {"passed" | "failed" | "skipped"} outcome
 * @property {string | null} remark
 *
 * @typedef {object} Me
 * @property {string} name the entry's
 * @property {string | null} public_name null while it is not in the tournament
 * @property {string} student
 * @property {string[]} members
 * @property {number | null} playing
 * @property {string | null} deadline
 * @property {string} now
 * @property {boolean} is_open
 * @property {Version[]} versions the oldest first
 *
 * @typedef {{kind: string, filename: string, is_engine: boolean}} Starter
 *
 * @typedef {object} Assignment
 * @property {string} title
 * @property {string} rules
 * @property {Record<string, number>} options
 * @property {[string, string][]} limits
 * @property {number} max_upload_bytes
 * @property {string[]} languages
 * @property {Starter[]} starters
 * @property {string} tester_options
 * @property {string[]} course_files
 * @property {string[]} opponents none when the class plays each other
 *
 * @typedef {object} OwnGame
 * @property {string} id
 * @property {string} opponent
 * @property {number} seat
 * @property {"win" | "draw" | "loss" | "none"} result
 * @property {string} reason
 * @property {number} plies
 * @property {boolean} is_own_fault
 *
 * @typedef {object} OwnGames
 * @property {number} total
 * @property {number} scheduled
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} faults
 * @property {OwnGame[]} games own faults first, and then the newest
 *
 * @typedef {object} OwnGameReport
 * @property {string | null} detail
 * @property {{detail: string, evidence: string | null, ply: number} | null} fault
 * @property {string | null} log
 */
