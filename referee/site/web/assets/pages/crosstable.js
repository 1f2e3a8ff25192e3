// Who beat whom, as a heat map. A large field gets a map of the whole, and a window onto it.
"use strict";

(() => {
    const LARGEST_WHOLE_TABLE = 20;
    const LARGEST_WITHOUT_SEARCH = 5; // what a phone shows at once
    const WINDOW = 14;
    const SHADES = 5;

    /**
     * @typedef {{points: number, games: number}} Score
     * @typedef {object} Grid
     * @property {Summary} summary
     * @property {Row[]} rows
     * @property {Row[]} columns
     * @property {(row: Row, column: Row) => Score | undefined} score
     *
     * @typedef {object} Side the rows, or the columns
     * @property {Row[]} all
     * @property {Row[] | null} found null when there is no search
     * @property {Row[]} shown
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

    /** @param {Grid} grid */
    const isLarge = (grid) => grid.columns.length > LARGEST_WHOLE_TABLE;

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
     * @param {Side} down
     * @param {Side} across
     */
    function table(grid, down, across) {
        const [rows, columns] = [down.shown, across.shown];
        /** @type {(row: Row, scope: string, side: Side) => Element} */
        const heading = (row, scope, side) => html("th", { scope, class: side.found && "found" },
            html("div", {}, html("span", { class: "muted" }, row.rank || ""),
                entryLink(grid.summary, row.name)));
        const size = columns.length > 8 ? "dense" : columns.length > 5 ? "" : "sparse";
        return html("table", { class: `cross ${size}` },
            html("thead", {}, html("tr", {}, html("td"),
                columns.map((column) => heading(column, "col", across)))),
            html("tbody", {}, rows.map((row) => html("tr", {},
                heading(row, "row", down),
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
     * What a search finds, or else the part that the window is on.
     * @param {Grid} grid
     * @param {"x" | "y"} axis
     * @param {string} search
     * @returns {Side}
     */
    function chooseSide(grid, axis, search) {
        const all = axis === "x" ? grid.columns : grid.rows;
        const size = isLarge(grid) ? WINDOW : Infinity;
        corner[axis] = Math.max(0, Math.min(corner[axis], all.length - size));
        const found = search.trim() ? rowsMatching(grid.summary, search, all) : null;
        const start = found ? 0 : corner[axis];
        return { all, found, shown: (found || all).slice(start, start + size) };
    }

    /** @param {Side} side @returns {number[]} where the window begins on the map, and its size */
    function extent({ all, shown }) {
        const [first, last] = [shown[0], shown[shown.length - 1]].map((row) => all.indexOf(row));
        return [first / all.length, (last + 1 - first) / all.length];
    }

    /**
     * @param {Side} side
     * @param {string} noun
     */
    function foundText({ found, shown }, noun) {
        if (!found) return "";
        if (found.length === 0) return `No ${noun} has that in its name. Try a part of the name.`;
        return `Found ${counted(found.length, noun)}.` +
            (shown.length < found.length ? " Type more of the name to see the rest." : "");
    }

    /**
     * @param {Grid} grid
     * @param {Side} down
     * @param {Side} across
     */
    function searchResult(grid, down, across) {
        if (down.found?.length === 1 && across.found?.length === 1) {
            return `${describe(grid, down.found[0], across.found[0])}.`;
        }
        return `${foundText(down, "row")} ${foundText(across, "column")}`.trim();
    }

    function legend() {
        return html("p", { class: "legend" },
            ["lost all", "behind", "even", "ahead", "won all"].map((words, index) =>
                html("span", { class: `shade-${index}` }, words)));
    }

    pages.set("crosstable", async (summary) => {
        let grid = await loadGrid(summary);
        const holder = html("div", { class: "scroll" });
        const map = fieldMap(() => grid, showTable);
        const whole = card("All entries", map.nodes);
        const boxes = ["Find a row", "Find a column"].map((label) => searchBox(label, showTable));
        const result = html("p", { role: "status" });
        const finder = html("div", { class: "pair-finder" }, boxes, result);
        function showTable() {
            const down = chooseSide(grid, "y", boxes[0].value);
            const across = chooseSide(grid, "x", boxes[1].value);
            const isEmpty = down.shown.length === 0 || across.shown.length === 0;
            const [[x, width], [y, height]] = [across, down].map(extent);
            furnish(map.frame, { "--x": x, "--y": y, "--width": width, "--height": height }, []);
            map.frame.hidden = isEmpty;
            finder.hidden = !down.found && !across.found &&
                Math.max(down.all.length, across.all.length) <= LARGEST_WITHOUT_SEARCH;
            refillIfChanged(result, searchResult(grid, down, across));
            refill(holder, !isEmpty && table(grid, down, across));
        }
        function show() {
            whole.hidden = !isLarge(grid);
            if (isLarge(grid)) paint(map.canvas, grid);
            showTable();
        }
        show();
        return {
            title: "Crosstable",
            content: [
                html("div", { class: "top" }, pageHeading("Crosstable",
                    "Each row's points against each column. A cell opens that pair's games."),
                legend()),
                html("div", { class: "crosstable" },
                    whole, html("div", { class: "card" }, finder, holder)),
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
