// Times: by the server's clock, which decides, and in the student's own time zone.

export const SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

// The page is in English, but a reader in Britain or India writes dates in their own order.
const locale = navigator.languages.find((language) => /^en(-[A-Z]{2})?$/.test(language)) || "en-GB";
/** @type {Intl.DateTimeFormatOptions} */
const MOMENT = {
    weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit",
};

let serverLead = 0;

/** @param {string} now the server's, which has just come */
export function setClock(now) {
    serverLead = Date.parse(now) - Date.now();
}

export function serverTime() {
    return Date.now() + serverLead;
}

/** @param {string} time */
export function msUntil(time) {
    return Date.parse(time) - serverTime();
}

/** @param {string} time */
export function momentLabel(time) {
    return new Date(time).toLocaleString(locale, MOMENT).replace(/ (?=[AP]M)/i, "\u00a0");
}

/** @param {string} time */
export function zonedMomentLabel(time) {
    return new Date(time).toLocaleString(locale, { ...MOMENT, timeZoneName: "short" });
}

/**
 * Rounded down, so that it never promises time that is not there.
 * @param {number} ms
 */
export function spanLabel(ms) {
    const [days, hours, minutes, seconds] =
        [ms / DAY, ms % DAY / HOUR, ms % HOUR / MINUTE, ms % MINUTE / SECOND].map(Math.floor);
    if (days) return `${counted(days, "day")} ${hours} h`;
    if (hours) return `${hours} h ${minutes} min`;
    if (minutes >= 10) return `${minutes} min`;
    return minutes ? `${minutes} min ${seconds} s` : `${seconds} s`;
}
