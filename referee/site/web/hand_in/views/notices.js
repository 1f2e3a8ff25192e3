// What the page says when the link or the server fails it.

import { momentLabel } from "../clock.js";
import { token } from "../server.js";
import { state } from "../state.js";

const TOKEN_LENGTH = 32;

function linkTrouble() {
    const copyIt = "Copy the whole link from your instructor's message, and paste it into the " +
        "address bar. It ends with a # and then 32 letters and digits.";
    if (!token) return ["This page needs your own link", copyIt];
    if (token.length < TOKEN_LENGTH) return ["Your link is cut off", copyIt];
    if (state.me) {
        return ["This link no longer works", "Your instructor has replaced it, or changed the " +
            "list of students. Look for a newer message with a new link."];
    }
    return ["This link does not work", "It may have been mistyped, or replaced by a new one. " +
        "Copy the whole link from your instructor's newest message."];
}

export function badLink() {
    const [heading, advice] = linkTrouble();
    const { delivery } = state;
    return html("section", { class: "card bad-link", role: "alert" },
        html("h1", {}, heading), html("p", {}, advice),
        delivery && delivery.phase !== "stored" &&
            html("p", { class: "fault" }, "Hand in your last upload again with the new link."),
        html("p", {}, "If that fails, ask your instructor for your link. What you have already " +
            "handed in is kept. If the deadline is near, attach your files to that message."));
}

export function outageNotice() {
    const { outage, me } = state;
    return outage && html("div", { class: "problem", id: "outage", role: "alert" },
        html(me ? "h3" : "h1", {}, outage),
        html("p", {}, "This page keeps trying, so leave it open. Check your connection, and " +
            "whether you need the campus network. If it lasts until near the deadline, send your " +
            "files to your instructor.",
        me && ` What you see here is from ${momentLabel(me.now)}.`));
}
