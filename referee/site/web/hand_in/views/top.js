// The first screen: whose page it is, the deadline, and what plays.

import { HOUR, momentLabel, msUntil, spanLabel, zonedMomentLabel } from "../clock.js";
import { listed } from "../labels.js";
import { standingDuring, standingOf } from "../standing.js";
import { currentDelivery } from "../state.js";

const SIGNS = {
    none: "M12 18V6M7 11l5-5 5 5",
    waiting: "M12 5a7 7 0 11-7 7",
    good: "M6 12.5l4 4 8-9",
    mixed: "M12 6v7M12 17.5v.1",
    bad: "M7 7l10 10M17 7L7 17",
};

/** @param {Me} me */
export function deadlineParts({ deadline, is_open: isOpen }) {
    if (!deadline) return [html("span", { class: "muted" }, "No deadline is set")];
    const left = isOpen ? msUntil(deadline) : 0;
    return [
        html("b", { class: left < HOUR ? "fault" : null },
            left > 0 ? `${spanLabel(left)} left` : "The deadline has passed"),
        html("span", { class: "muted" },
            "Due ", html("time", { datetime: deadline }, zonedMomentLabel(deadline))),
    ];
}

/** @param {Me} me */
export function pageTop(me) {
    const others = me.members.filter((member) => member !== me.student);
    return html("div", { class: "top slim" },
        pageHeading(html("bdi", {}, me.student),
            others.length > 0 && ["With ", html("bdi", {}, listed(others)), ". "],
            "Keep this page's link to yourself."),
        html("p", { id: "deadline" }, deadlineParts(me)));
}

/** @param {Me} me */
export function standingCard(me) {
    const { tone, headline, advice } = standingDuring(standingOf(me), currentDelivery());
    const latest = me.versions.at(-1);
    return html("section", { id: "standing", class: `card ${tone}` },
        svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" },
            svg("path", { d: SIGNS[tone] })),
        html("h2", {}, headline),
        advice && html("p", {}, advice),
        latest && html("p", { class: "muted" }, `Version ${latest.number} is `,
            html("bdi", {}, latest.filename), `, received ${momentLabel(latest.received)}.`));
}
