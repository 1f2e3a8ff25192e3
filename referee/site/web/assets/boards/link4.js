// Draws a link4 state.
"use strict";

(() => {
    const CELL = 60;
    const RIM = 10;

    /** @param {number} place a row or a column */
    const centre = (place) => RIM + (place + 0.5) * CELL;

    /**
     * @param {Scene} scene
     * @param {number} row
     * @param {number} column
     */
    function drawCell(scene, row, column) {
        const [now, before] = scene.states.slice(-2).reverse().map((s) => s.board[row][column]);
        const at = { cx: centre(column), cy: centre(row) };
        const hole = svg("circle", { ...at, r: 24, class: "hole" });
        if (now === ".") return [hole];
        const winning = scene.winningCells || [];
        const wins = winning.some((cell) => cell[0] === row && cell[1] === column);
        const disc = piece(Number(now), at.cx, at.cy, 24);
        disc.classList.toggle("faded", winning.length > 0 && !wins);
        const fall = `${-(row + 1) * CELL}px`;
        const placed = before === "." ? svg("g", { class: "dropped", "--fall": fall }, disc) : disc;
        const ring = wins ? "winning" : before === "." ? "latest" : null;
        return [hole, placed, ring && svg("circle", { ...at, r: 27, class: ring })];
    }

    /** @param {Scene} scene */
    function describe(scene) {
        /** @type {string[]} */
        const rows = scene.states[scene.states.length - 1].board;
        const marks = rows.map((row) => [...row].map((cell) => "-XO"[Number(cell) || 0]).join(" "));
        return `Board, top row first: ${marks.join("; ")}`;
    }

    /**
     * @param {Scene} scene
     * @param {boolean} isNumbered
     */
    function drawRack(scene, isNumbered) {
        const columns = range(scene.options.width);
        const width = 2 * RIM + columns.length * CELL;
        const height = 2 * RIM + scene.options.height * CELL;
        const viewBox = `0 0 ${width} ${height + (isNumbered ? 26 : 0)}`;
        return svg("svg", { class: "link4", viewBox, role: "img", "aria-label": describe(scene) },
            svg("rect", { class: "frame", width, height, rx: 20 }),
            range(scene.options.height).flatMap((row) =>
                columns.flatMap((column) => drawCell(scene, row, column))),
            isNumbered && columns.map((column) =>
                svg("text", { x: centre(column), y: height + 21 }, column + 1)),
            columns.map((column) => svg("rect", {
                class: "target", "data-move": column + 1, rx: 16,
                x: RIM + column * CELL, y: RIM / 2, width: CELL, height: height - RIM,
            })));
    }

    boards.link4 = {
        draw: (scene) => drawRack(scene, true),
        drawSmall: (scene) => drawRack(scene, false),
        digits: (options) => range(options.width).map((column) => column + 1),
    };
})();
