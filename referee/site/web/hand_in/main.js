// The student's own page: starts it, and draws it again whenever its state changes.

import { announce } from "./announcements.js";
import { watchDrops, watchPickers } from "./choosing.js";
import { SECOND } from "./clock.js";
import { patch } from "./patch.js";
import { pollNow } from "./polling.js";
import { handIn } from "./sending.js";
import { token } from "./server.js";
import { standingDuring, standingOf } from "./standing.js";
import { currentDelivery, state, update } from "./state.js";
import { assignmentCard, rulesCard } from "./views/assignment.js";
import { gamesCard } from "./views/games.js";
import { badLink, outageNotice } from "./views/notices.js";
import { resultCard } from "./views/result.js";
import { startersCard } from "./views/starters.js";
import { deadlineParts, pageTop, standingCard } from "./views/top.js";
import { uploadCard } from "./views/upload.js";
import { versionsCard } from "./views/versions.js";

/** @param {Me} me */
function wholePage(me) {
    const { assignment } = state;
    return [outageNotice(), pageTop(me), standingCard(me),
        html("div", { class: "columns" },
            html("div", { class: "stack" }, uploadCard(me), resultCard(me), versionsCard(me),
                gamesCard(me), assignment && rulesCard(assignment)),
            assignment && html("div", { class: "stack" },
                startersCard(assignment), assignmentCard(assignment)))];
}

/** @param {Me} me */
function tellNews(me) {
    const standing = standingOf(me);
    const delivery = currentDelivery();
    const course = state.assignment?.title || "Hand in";
    byId("brand").textContent = course;
    document.title = `${standingDuring(standing, delivery).headline} · ${course}`;
    announce("delivery", delivery?.headline, delivery?.advice);
    announce("standing", standing.headline, standing.advice);
    announce("deadline", me.is_open ? null : "The deadline has passed.");
}

function draw() {
    if (state.isLinkRefused) {
        document.title = "This link does not work";
        patch(byId("page"), badLink());
    } else if (state.me) {
        patch(byId("page"), wholePage(state.me));
        tellNews(state.me);
    } else if (state.outage) {
        patch(byId("page"), outageNotice());
    }
}

function tick() {
    const deadline = document.getElementById("deadline");
    if (deadline && state.me && !document.hidden) patch(deadline, deadlineParts(state.me));
}

addEventListener("statechange", draw);
addEventListener("hashchange", () => location.reload()); // nothing of another's link may linger
addEventListener("online", pollNow);
document.addEventListener("visibilitychange", pollNow);
addEventListener("beforeunload", (event) => {
    if (state.delivery?.canStop) event.preventDefault();
});
setInterval(tick, SECOND / 2);
watchPickers(handIn);
watchDrops((files) => state.me && !state.isLinkRefused && handIn(files));
if (token) pollNow();
else update({ isLinkRefused: true });
