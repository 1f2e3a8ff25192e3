// Tells a screen reader what has changed, and nothing twice.

/** @type {Map<string, string>} */
const said = new Map();

/**
 * @param {string} topic
 * @param {(string | null | undefined)[]} sentences
 */
export function announce(topic, ...sentences) {
    const text = sentences.filter(Boolean).join(". ");
    if (text && text !== said.get(topic)) byId("announcements").append(html("p", {}, text));
    said.set(topic, text);
}
