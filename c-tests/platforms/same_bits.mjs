// Usage: node same_bits.mjs MODULE
// Prints the checksum of same_bits.c built for WebAssembly. The module is given no imports, as it must need none.
import { readFileSync } from "node:fs";

const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;
const checksum = BigInt.asUintN(64, exports.checksum());
if (exports.failure()) {
    const text = Buffer.from(exports.memory.buffer, exports.failure());
    console.error(`the scene failed at ${text.toString("utf8", 0, text.indexOf(0))}`);
    process.exit(1);
}
console.log(checksum.toString(16).padStart(16, "0"));
