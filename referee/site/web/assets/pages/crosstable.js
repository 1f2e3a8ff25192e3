// Who beat whom, as a heat map. A large field gets a map of the whole, and a window onto it.
"use strict";

(() => {
    const LARGEST_WHOLE_TABLE = 20;
    const WINDOW = 14;
    const SHADES = 5;

    /**
     * @typedef {{points: number, games: number}} Score
     * @typedef {object} Grid
     * @property {Summary} summary
     * @property {Row[]} rows
     * @property {Row[]} columns
     * @property {(row: Row, column: Row) => Score | undefined} score
     */

    /**
     * @param {Summary} summary
     * @returns {Promise<Grid>}
     */
    async function loadGrid(summary) {
        const table = await source.crosstable();
        /** @type {Map<string, Map<string, Score>>} */
        const scores = new Map();
        table.rows.forEach((fours, place) => {
            const against = new Map();
            for (let i = 0; i < fours.length; i += 4) {
                const [opponent, wins, draws, losses] = fours.slice(i, i + 4);
                against.set(table.names[opponent],
                    { points: wins + draws / 2, games: wins + draws + losses });
            }
            scores.set(table.names[place], against);
        });
        const opponents = summary.standings.filter((row) => row.is_opponent);
        return {
            summary,
            rows: summary.standings.filter((row) => !row.is_opponent),
            columns: opponents.length ? opponents : summary.standings,
            score(row, column) {
                const against = scores.get(row.name);
                return against && against.get(column.name);
            },
        };
    }

    /** @param {Score} score Only a clean sweep, or an even score, gets an end or the middle. */
    function shade(score) {
        const share = score.points / score.games;
        return share === 0 ? 0 : share < 0.5 ? 1 : share === 0.5 ? 2 : share < 1 ? 3 : 4;
    }

    /**
     * @param {Grid} grid
     * @param {Row} row
     * @param {Row} column
     */
    function describe(grid, row, column) {
        const [own, other] = [row, column].map((entry) => shownName(grid.summary, entry.name));
        const score = grid.score(row, column);
        if (!score) return row === column ? own : `${own} has not played ${other}`;
        return `${own} scored ${points(score.points)} of ${score.games} against ${other}`;
    }

    /**
     * @param {Grid} grid
     * @param {Row} row
     * @param {Row} column
     */
    function cell(grid, row, column) {
        const score = grid.score(row, column);
        if (!score) return html("td", { class: row === column ? "self" : "unplayed" });
        const label = describe(grid, row, column);
        return html("td", { class: `shade-${shade(score)}` }, html("a", {
            href: address("pair", row.name, column.name), title: label, "aria-label": label,
        }, points(score.points), html("small", {}, ` of ${score.games}`)));
    }

    /**
     * @param {Grid} grid
     * @param {Row[]} rows
     * @param {Row[]} columns
     */
    function table(grid, rows, columns) {
        /** @param {Row} row */
        const label = (row) => html("div", {},
            html("span", { class: "muted" }, row.rank || ""), entryLink(grid.summary, row.name));
        const size = columns.length > 8 ? "dense" : columns.length > 5 ? "" : "sparse";
        return html("table", { class: `cross ${size}` },
            html("thead", {}, html("tr", {}, html("td"),
                columns.map((column) => html("th", { scope: "col" }, label(column))))),
            html("tbody", {}, rows.map((row) => html("tr", {},
                html("th", { scope: "row" }, label(row)),
                columns.map((column) => cell(grid, row, column))))));
    }

    /**
     * One pixel for each pair, in the table's own colours.
     * @param {HTMLCanvasElement} canvas
     * @param {Grid} grid
     */
    function paint(canvas, grid) {
        canvas.width = grid.columns.length;
        canvas.height = grid.rows.length;
        const style = getComputedStyle(document.documentElement);
        const colours = range(SHADES).map((index) => style.getPropertyValue(`--shade-${index}`));
        const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        grid.rows.forEach((row, y) => grid.columns.forEach((column, x) => {
            const score = grid.score(row, column);
            if (!score) return;
            context.fillStyle = colours[shade(score)];
            context.fillRect(x, y, 1, 1);
        }));
    }

    /** Where the window is. It outlives the page, so that going back returns to the same place. */
    const corner = { x: 0, y: 0 };

    /** @type {Record<string, number[]>} */
    const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

    /**
     * The map of all entries, which moves the window.
     * @param {() => Grid} currentGrid
     * @param {() => void} onMove
     */
    function fieldMap(currentGrid, onMove) {
        const canvas = html("canvas");
        const frame = html("span", { class: "window" });
        const readout = html("p", { class: "footnote readout" },
            "Click or drag on the map, or use the arrow keys on it, to move the window.");
        /** @param {PointerEvent} event */
        function point(event) {
            const grid = currentGrid();
            const box = canvas.getBoundingClientRect();
            const x = Math.floor((event.clientX - box.left) / box.width * grid.columns.length);
            const y = Math.floor((event.clientY - box.top) / box.height * grid.rows.length);
            if (!grid.rows[y] || !grid.columns[x]) return;
            readout.textContent = describe(grid, grid.rows[y], grid.columns[x]);
            if (!event.buttons) return;
            Object.assign(corner, { x: x - WINDOW / 2, y: y - WINDOW / 2 });
            onMove();
        }
        /** @param {KeyboardEvent} event */
        function keydown(event) {
            if (!(event.key in ARROWS)) return;
            event.preventDefault();
            corner.x += ARROWS[event.key][0] * WINDOW / 2;
            corner.y += ARROWS[event.key][1] * WINDOW / 2;
            onMove();
        }
        const map = html("div", {
            class: "map", tabindex: 0, role: "application", pointerdown: point, pointermove: point,
            keydown, "aria-label": "Map of all pairs. The arrow keys move the window.",
        }, canvas, frame);
        return { canvas, frame, nodes: [map, readout] };
    }

    /**
     * @param {Grid} grid
     * @param {HTMLElement} frame
     */
    function windowTable(grid, frame) {
        const [across, down] = [grid.columns.length, grid.rows.length];
        corner.x = Math.max(0, Math.min(corner.x, across - WINDOW));
        corner.y = Math.max(0, Math.min(corner.y, down - WINDOW));
        furnish(frame, {
            "--x": corner.x / across, "--width": Math.min(WINDOW / across, 1),
            "--y": corner.y / down, "--height": Math.min(WINDOW / down, 1),
        }, []);
        return table(grid, grid.rows.slice(corner.y, corner.y + WINDOW),
            grid.columns.slice(corner.x, corner.x + WINDOW));
    }

    /**
     * @param {() => Grid} currentGrid
     * @param {() => void} onMove
     */
    function finder(currentGrid, onMove) {
        const label = "Find an entry's row";
        const search = html("input", { type: "search", placeholder: label, "aria-label": label });
        search.addEventListener("input", () => {
            const { rows, summary } = currentGrid();
            const wanted = search.value.trim().toLowerCase();
            const place = rows.findIndex((row) =>
                `${row.name} ${shownName(summary, row.name)}`.toLowerCase().includes(wanted));
            if (place < 0) return;
            Object.assign(corner, { x: place - WINDOW / 2, y: place });
            onMove();
        });
        return search;
    }

    function legend() {
        return html("p", { class: "legend" },
            ["lost all", "behind", "even", "ahead", "won all"].map((words, index) =>
                html("span", { class: `shade-${index}` }, words)));
    }

    pages.set("crosstable", async (summary) => {
        let grid = await loadGrid(summary);
        const isLarge = () => grid.columns.length > LARGEST_WHOLE_TABLE;
        const holder = html("div", { class: "scroll" });
        const map = fieldMap(() => grid, showTable);
        const whole = card("All entries", map.nodes, finder(() => grid, showTable));
        function showTable() {
            refill(holder,
                isLarge() ? windowTable(grid, map.frame) : table(grid, grid.rows, grid.columns));
        }
        function show() {
            whole.hidden = !isLarge();
            if (isLarge()) paint(map.canvas, grid);
            showTable();
        }
        show();
        return {
            title: "Crosstable",
            content: [
                html("div", { class: "top" }, pageHeading("Crosstable",
                    "Each row's points against each column. A cell opens that pair's games."),
                legend()),
                html("div", { class: "crosstable" }, whole, html("div", { class: "card" }, holder)),
            ],
            async refresh(latest) {
                grid = await loadGrid(latest);
                show();
            },
            enter: () => addEventListener("themechange", show),
            leave: () => removeEventListener("themechange", show),
        };
    });
})();
