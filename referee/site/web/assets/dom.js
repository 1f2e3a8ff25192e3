// Builds elements. A string only ever becomes a text node, so no one's text can become markup.
"use strict";

/**
 * @typedef {Node | string | number | null | undefined | false} Child
 * @typedef {Record<string, string | number | boolean | null | ((event: any) => void)>} Attributes
 */

/**
 * A function is a listener, "--name" is a style variable, and null or false is left out.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function furnish(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") element.addEventListener(name, value);
        else if (name.startsWith("--")) element.style.setProperty(name, String(value));
        else if (value !== null && value !== false) element.setAttribute(name, String(value));
    }
    return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} T
 * @param {T} element
 * @param {...(Child | Child[])} children
 */
function fill(element, ...children) {
    const present = children.flat().filter((child) => child || child === 0);
    element.replaceChildren(...present.map((child) => child instanceof Node ? child : `${child}`));
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
function html(tag, attributes = {}, ...children) {
    return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
function svg(tag, attributes = {}, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return furnish(element, attributes, children);
}

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Fills an element anew, and keeps the keyboard on the link or button that it was on.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
function refill(element, ...children) {
    /** @param {Element} control */
    const identity = (control) => control.getAttribute("href") || control.getAttribute("name");
    const focused = document.activeElement;
    const wanted = focused && element.contains(focused) && identity(focused);
    fill(element, ...children);
    if (!wanted) return;
    const same = [...element.querySelectorAll("a, button")].find((c) => identity(c) === wanted);
    if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

/**
 * Refills an element only if it would differ, so that a click or an animation is not cut short.
 * The old listeners then stay.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
function refillIfChanged(element, ...children) {
    const fresh = fill(/** @type {Element} */ (element.cloneNode()), ...children);
    if (!fresh.isEqualNode(element)) refill(element, [...fresh.childNodes]);
}

/**
 * Fixes an element's height at that of its tallest content, so that nothing below it moves when
 * the content changes. It is left with the last of them.
 * @param {HTMLElement} element
 * @param {(Child | Child[])[]} contents
 */
function holdHeight(element, contents) {
    const { scrollY } = window; // a page that is shorter for a moment would scroll
    element.style.height = "";
    const heights = contents.map((content) => fill(element, content).offsetHeight);
    element.style.height = `${Math.max(...heights) + 1}px`; // offsetHeight may round down
    if (window.scrollY !== scrollY) scrollTo(0, scrollY);
}

/**
 * @param {string} heading
 * @param {...(Child | Child[])} children
 */
function card(heading, ...children) {
    return html("section", { class: "card" }, html("h2", {}, heading), ...children);
}

/**
 * @param {Child | Child[]} heading
 * @param {...(Child | Child[])} subtitle
 */
function pageHeading(heading, ...subtitle) {
    return html("div", { class: "heading" },
        html("h1", {}, heading), html("p", { class: "muted" }, ...subtitle));
}

/** @param {...[Child | Child[], string, ...unknown[]]} columns each one's heading and class */
function tableHead(...columns) {
    return html("thead", {}, html("tr", {},
        columns.map(([heading, kind]) => html("th", { scope: "col", class: kind }, heading))));
}

/**
 * A table that shows its first rows, and more on request.
 * @template T
 * @param {HTMLElement} head
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} makeRow
 */
function longTable(head, items, makeRow, firstRows = 12) {
    const body = html("tbody");
    const more = html("button", { type: "button", class: "more", click: () => extend(200) });
    /** @param {number} count */
    function extend(count) {
        body.append(...items.slice(body.rows.length, body.rows.length + count).map(makeRow));
        more.hidden = body.rows.length === items.length;
        more.textContent = `Show more (${number(items.length - body.rows.length)} left)`;
    }
    extend(firstRows);
    return html("div", {}, html("table", { class: "list" }, head, body), more);
}

/**
 * @param {number} rank 0 for none
 * @param {boolean} isEarned whether a rank among the first three gets its medal
 */
function rankMark(rank, isEarned) {
    const isMedal = isEarned && rank >= 1 && rank <= 3;
    return html("span", { class: isMedal ? `medal place-${rank}` : "medal" }, rank || "–");
}

/** @param {number} share from 0 to 1 */
function meter(share) {
    return html("span", { class: "meter", "--share": Math.min(share, 1), "aria-hidden": "true" });
}

/**
 * Player 1 is a cross and player 2 a ring, as in the terminal, so colour is never needed.
 * @param {number} player
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function piece(player, x, y, radius) {
    return svg("g", { class: `piece p${player}`, transform: `translate(${x} ${y})` },
        svg("g", { transform: `scale(${radius / 10})` },
            svg("circle", { r: 10, class: "body" }),
            player === 1
                ? svg("path", { class: "mark", d: "M-3.4-3.4L3.4 3.4M-3.4 3.4L3.4-3.4" })
                : svg("circle", { class: "mark", r: 4.2 })));
}

/** @param {number} player */
function playerMark(player) {
    const attributes = { class: "player-mark", viewBox: "0 0 20 20", role: "img" };
    return svg("svg", { ...attributes, "aria-label": `Player ${player}` },
        piece(player, 10, 10, 10));
}

/** @param {number} count */
function range(count) {
    return Array.from({ length: count }, (_, index) => index);
}
