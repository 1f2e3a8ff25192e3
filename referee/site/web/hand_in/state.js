// All that the page shows. The views are drawn from this alone.

/**
 * What became of the latest try at handing in.
 * @typedef {object} Delivery
 * @property {"busy" | "unsure" | "stored" | "refused"} phase
 * @property {string} headline
 * @property {string} [advice]
 * @property {number} [share] how much has been sent
 * @property {() => void} [retry]
 * @property {boolean} [canStop] while it is under way
 * @property {number} [version] that it was stored as
 * @property {number} [time] of this news, by the server's clock
 *
 * @typedef {{game: OwnGame, report?: OwnGameReport, problem?: string}} OpenGame
 */

export const state = {
    me: /** @type {Me | null} */ (null),
    assignment: /** @type {Assignment | null} */ (null),
    isLinkRefused: false,
    /** Why the latest question to the server failed. */
    outage: /** @type {string | null} */ (null),
    delivery: /** @type {Delivery | null} */ (null),
    isDragging: false,

    games: /** @type {OwnGames | null} */ (null),
    gamesWanted: 8,
    openGames: /** @type {Map<string, OpenGame>} */ (new Map()),
    openVersions: /** @type {Set<number>} */ (new Set()),
    /** The version that the student is being asked about, before going back to it. */
    goingBackTo: /** @type {number | null} */ (null),

    isWindows: navigator.userAgent.includes("Windows"),
    starterKind: /** @type {string | null} */ (null),
    /** By its path, each download that is under way (null), or why it failed. */
    downloads: /** @type {Map<string, string | null>} */ (new Map()),
    copied: /** @type {string | null} */ (null),
};

/** 0 before the first. */
export function newestNumber() {
    return state.me?.versions.at(-1)?.number || 0;
}

/** A version that comes later, as from a teammate, outdates a finished one. */
export function currentDelivery() {
    const { delivery } = state;
    const latest = state.me?.versions.at(-1);
    if (!delivery || delivery.canStop || !latest) return delivery;
    const isOutdated = delivery.version ? latest.number > delivery.version
        : Date.parse(latest.received) > Number(delivery.time);
    return isOutdated ? null : delivery;
}

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
    Object.assign(state, changes);
    dispatchEvent(new Event("statechange"));
}
