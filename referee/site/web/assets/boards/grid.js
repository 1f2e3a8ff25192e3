// Draws a rules file's picture: rows of cells, which need not be equally long.
"use strict";

/**
 * @typedef {(string | (string | number)[])[]} Picture
 * @typedef {{columns: string[], rows: string[]}} Labels
 */

/** @type {(scene: Scene, isLabelled: boolean) => Element} */
const drawGrid = (() => {
    const CELL = 60;
    const WIDEST_CELL = 6 * CELL;
    const RIM = 6;
    const LABEL_GAP = 8;
    const LARGEST_TEXT = 34;
    const LONG_TEXT = 18; // a cell grows wider before its text gets smaller than this
    const LETTER_WIDTH = 0.64; // of the text's size
    const MOST_MARKED_OFFERS = 40; // more would only hide the pieces
    const NO_CELL = " ";
    const EMPTY = ".";
    const CHARACTERS = new Intl.Segmenter();

    /** @typedef {string | number} Cell */

    /** @param {Picture | null | undefined} picture */
    const cellsOf = (picture) => (picture || []).map((row) => typeof row === "string"
        ? [...CHARACTERS.segment(row)].map((part) => part.segment) : row);

    /**
     * @param {Cell[][]} cells
     * @param {number} row
     * @param {number} column
     */
    const cellAt = (cells, row, column) => cells[row]?.[column] ?? NO_CELL;

    /** @param {Cell} cell the number 1 is not a piece; only the text is */
    const playerOf = (cell) => cell === "1" ? 1 : cell === "2" ? 2 : 0;

    /** @param {Cell} cell how wide its text is at size 1, with a margin */
    const textWidth = (cell) => ([...String(cell)].length + 0.5) * LETTER_WIDTH;

    /**
     * @param {Cell[][]} cells
     * @param {number} count
     * @returns {number[]} where each column starts, and where the last ends
     */
    function columnEdges(cells, count) {
        const edges = [RIM];
        for (const column of range(count)) {
            const longest = Math.max(...cells.map((row) => textWidth(row[column] ?? "")));
            edges.push(edges[column] + Math.min(Math.max(CELL, longest * LONG_TEXT), WIDEST_CELL));
        }
        return edges;
    }

    /**
     * @param {Cell} cell
     * @param {number} width
     */
    function drawContent(cell, width) {
        if (cell === EMPTY || cell === NO_CELL) return null;
        if (playerOf(cell)) return piece(playerOf(cell), width / 2, CELL / 2, 22);
        const size = Math.min(LARGEST_TEXT, width / textWidth(cell));
        return svg("text", { x: width / 2, y: CELL / 2, "font-size": size }, cell);
    }

    /**
     * @param {Cell} cell
     * @param {Cell} before
     * @param {number} width
     */
    function drawCell(cell, before, width) {
        const isPlaced = playerOf(cell) > 0 && before === EMPTY;
        return [
            svg("rect", { x: 2, y: 2, width: width - 4, height: CELL - 4, rx: 7 }),
            drawContent(cell, width),
            isPlaced && svg("circle", { class: "latest", cx: width / 2, cy: CELL / 2, r: 25 }),
        ];
    }

    /**
     * Players who count from their own sides each get their labels, marked with their piece.
     * @param {Labels[]} labels each player's
     * @param {number[]} edges
     * @param {number} rowCount
     */
    function drawLabels([first, second], edges, rowCount) {
        const [width, height] = [edges[edges.length - 1] + RIM, 2 * RIM + rowCount * CELL];
        // A large board is drawn smaller, so its labels must grow to stay legible.
        const largest = Math.min(16 + Math.max(rowCount, edges.length - 1), 36);
        const size = Math.min(largest, ...first.columns.map((label) => CELL / textWidth(label)));
        const depth = LABEL_GAP + size;
        const breadth = LABEL_GAP + size * Math.max(0, ...first.rows.map(textWidth));
        const hasOwnColumns = String(first.columns) !== String(second.columns);
        const hasOwnRows = String(first.rows) !== String(second.rows);

        /** @type {(labels: string[], y: number) => Element[]} */
        const across = (labels, y) => labels.map((label, column) =>
            svg("text", { x: (edges[column] + edges[column + 1]) / 2, y }, label));
        /** @type {(labels: string[], x: number) => Element[]} */
        const down = (labels, x) => labels.map((label, row) =>
            svg("text", { x, y: RIM + (row + 0.5) * CELL }, label));
        const margins = {
            left: first.rows.some(Boolean) || hasOwnColumns ? breadth + RIM : 0,
            right: hasOwnRows ? breadth + RIM : 0,
            top: second.columns.some(Boolean) || hasOwnRows ? depth : 0,
            bottom: hasOwnColumns ? depth : 0,
        };
        const [left, right] = [-breadth / 2, width + breadth / 2];
        const [top, bottom] = [-depth / 2, height + depth / 2];
        const radius = size / 2;
        const drawing = svg("g", { class: "coordinates", "font-size": size },
            across(second.columns, top), down(first.rows, left),
            hasOwnColumns && [...across(first.columns, bottom),
                piece(2, left, top, radius), piece(1, left, bottom, radius)],
            hasOwnRows && [...down(second.rows, right), piece(2, right, top, radius)]);
        return { drawing, margins };
    }

    /** @param {Cell[][]} cells */
    function describe(cells) {
        const marks = cells.map((row) => row.filter((cell) => cell !== NO_CELL).map((cell) =>
            cell === EMPTY ? "-" : playerOf(cell) ? " XO"[playerOf(cell)] : cell).join(" "));
        return `Board, top row first: ${marks.join("; ")}`;
    }

    /**
     * @param {Scene} scene
     * @param {number[]} edges
     * @param {Cell[][]} cells
     * @param {Cell[][]} earlier
     */
    function drawCells(scene, edges, cells, earlier) {
        const rows = range(Math.max(cells.length, earlier.length));
        return rows.flatMap((row) => range(edges.length - 1).map((column) => {
            const [cell, before] = [cellAt(cells, row, column), cellAt(earlier, row, column)];
            if (cell === NO_CELL && before === NO_CELL) return null;
            const place = `${row},${column}`;
            const kinds = ["cell", cell === NO_CELL && "gone", cell !== before && "changed",
                scene.offers?.get(place)];
            return svg("g", {
                class: kinds.filter(Boolean).join(" "), "data-place": place,
                transform: `translate(${edges[column]} ${RIM + row * CELL})`,
            }, drawCell(cell, before, edges[column + 1] - edges[column]));
        }));
    }

    /**
     * The whole columns and rows that have a part in play.
     * @param {Scene} scene
     * @param {number[]} edges
     * @param {number} rowCount
     */
    function drawLines(scene, edges, rowCount) {
        const columns = range(edges.length - 1).map((column) => ({
            "data-place": `,${column}`, x: edges[column], y: RIM,
            width: edges[column + 1] - edges[column], height: rowCount * CELL,
        }));
        const rows = range(rowCount).map((row) => ({
            "data-place": `${row},`, x: RIM, y: RIM + row * CELL,
            width: edges[edges.length - 1] - RIM, height: CELL,
        }));
        return [...columns, ...rows].map((line) => {
            const offer = scene.offers?.get(line["data-place"]);
            return offer && svg("rect", { ...line, class: `line ${offer}`, rx: 9 });
        });
    }

    return (scene, isLabelled) => {
        const cells = cellsOf(scene.states.at(-1).picture);
        const earlier = scene.states.at(-2)?.picture ? cellsOf(scene.states.at(-2).picture) : cells;
        const rowCount = Math.max(cells.length, earlier.length);
        const columnCount = Math.max(0, ...[...cells, ...earlier].map((row) => row.length));
        const edges = columnEdges(cells, columnCount);
        const [width, height] = [edges[columnCount] + RIM, 2 * RIM + rowCount * CELL];

        const none = { columns: [], rows: [] };
        const labels = drawLabels(
            isLabelled ? scene.states.filter((state) => state.labels).at(-1).labels : [none, none],
            edges, rowCount);
        const { left, right, top, bottom } = labels.margins;
        const isQuiet = (scene.offers?.size || 0) > MOST_MARKED_OFFERS;
        return svg("svg", {
            class: isQuiet ? "grid quiet" : "grid",
            viewBox: `${-left} ${-top} ${left + width + right} ${top + height + bottom}`,
            role: "img", "aria-label": describe(cells),
        }, svg("rect", { class: "frame", width, height, rx: 12 }),
        drawCells(scene, edges, cells, earlier),
        labels.drawing,
        drawLines(scene, edges, rowCount));
    };
})();
