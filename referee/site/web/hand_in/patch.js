// Brings what is shown in line with a fresh drawing, and touches only what differs. So focus,
// selection, scrolling and opened sections outlast an update.

/**
 * A node is known by its `data-key` or `name`, or else by its place among others of its kind. One
 * that stays keeps its old listeners, so give a new key to one that should do something else.
 * @param {Iterable<ChildNode>} nodes
 */
function byKey(nodes) {
    /** @type {Map<string, ChildNode>} */
    const keyed = new Map();
    for (const node of nodes) {
        const kind = !(node instanceof Element) ? "text" : [node.nodeName, node.id ||
            node.getAttribute("data-key") || node.getAttribute("name") || node.classList[0]].join();
        let place = 0;
        while (keyed.has(`${place} ${kind}`)) place++;
        keyed.set(`${place} ${kind}`, node);
    }
    return keyed;
}

/**
 * @param {HTMLElement} shown
 * @param {HTMLElement} fresh
 */
function patchAttributes(shown, fresh) {
    for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
        const value = fresh.getAttribute(name);
        if (name === "open" || value === shown.getAttribute(name)) continue;
        if (name === "style") shown.style.cssText = fresh.style.cssText; // as the CSP allows
        else if (value === null) shown.removeAttribute(name);
        else shown.setAttribute(name, value);
    }
}

/**
 * @param {Node} shown
 * @param {Node} fresh
 */
function patchNode(shown, fresh) {
    if (shown.isEqualNode(fresh)) return;
    if (shown instanceof Element) {
        patchAttributes(/** @type {HTMLElement} */ (shown), /** @type {HTMLElement} */ (fresh));
        patchChildren(shown, fresh);
    } else {
        shown.nodeValue = fresh.nodeValue;
    }
}

/**
 * @param {Node} shown
 * @param {Node} fresh
 */
function patchChildren(shown, fresh) {
    const old = byKey(shown.childNodes), wanted = byKey(fresh.childNodes);
    for (const [key, node] of old) {
        if (!wanted.has(key)) node.remove();
    }
    let next = shown.firstChild;
    for (const [key, node] of wanted) {
        const kept = old.get(key);
        if (kept) patchNode(kept, node);
        if (kept && kept === next) next = kept.nextSibling;
        else shown.insertBefore(kept || node, next);
    }
}

/**
 * If the control that had the keyboard goes, the part around it takes over.
 * @param {HTMLElement} element
 * @param {...(Child | Child[])} children
 */
export function patch(element, ...children) {
    const focused = document.activeElement;
    const around = focused?.parentElement?.closest("[tabindex='-1']");
    patchChildren(element, html("div", {}, ...children));
    if (focused?.isConnected || !(around instanceof HTMLElement)) return;
    (around.isConnected ? around : element).focus({ preventScroll: true });
}
