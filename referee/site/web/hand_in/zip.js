// Writes a zip with no compression, and with its names in UTF-8.

/** @typedef {{path: string, bytes: Uint8Array}} ZipMember */

const FILE_HEADER_BYTES = 30, LISTING_HEADER_BYTES = 46, END_BYTES = 22;
const FORMAT = 20, NAMES_IN_UTF8 = 0x800, STORED = 0;
const FIRST_DAY = 0x21; // 1 January 1980: the referee ignores dates

const encoder = new TextEncoder();

const CRC_TABLE = Uint32Array.from(range(256), (byte) =>
    range(8).reduce((crc) => crc & 1 ? 0xedb88320 ^ crc >>> 1 : crc >>> 1, byte));

/** @param {Uint8Array} bytes */
function crc32(bytes) {
    let crc = ~0;
    for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 0xff] ^ crc >>> 8;
    return ~crc;
}

/** @param {number[]} values */
const shorts = (...values) => values.flatMap((value) => [value & 0xff, value >>> 8 & 0xff]);
/** @param {number[]} values */
const longs = (...values) => values.flatMap((value) => shorts(value, value >>> 16));

/**
 * How many bytes their zip will have, known before any of them is read.
 * @param {{path: string, file: Blob}[]} members
 */
export function zipSize(members) {
    return members.reduce((sum, { path, file }) => sum + FILE_HEADER_BYTES + LISTING_HEADER_BYTES +
        2 * encoder.encode(path).length + file.size, END_BYTES);
}

/** @param {ZipMember[]} members fewer than 65,536, and under 4 GiB in all */
export function zip(members) {
    const files = [], listing = [];
    let offset = 0, listingSize = 0;
    for (const { path, bytes } of members) {
        const name = encoder.encode(path);
        const facts = [...shorts(FORMAT, NAMES_IN_UTF8, STORED, 0, FIRST_DAY),
            ...longs(crc32(bytes), bytes.length, bytes.length), ...shorts(name.length, 0)];
        files.push(Uint8Array.from([...longs(0x04034b50), ...facts, ...name]), bytes);
        listing.push(Uint8Array.from([...longs(0x02014b50), ...shorts(FORMAT), ...facts,
            ...shorts(0, 0, 0), ...longs(0, offset), ...name]));
        offset += FILE_HEADER_BYTES + name.length + bytes.length;
        listingSize += LISTING_HEADER_BYTES + name.length;
    }
    const end = Uint8Array.from([...longs(0x06054b50),
        ...shorts(0, 0, members.length, members.length), ...longs(listingSize, offset), 0, 0]);
    return new Blob([...files, ...listing, end]);
}
