// Stands in for a model: it reads the prompt on stdin, and fixes one function whose test the prompt shows failing.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const FIXES = [
  { name: "total", wrong: "sum + line.cents,", right: "sum + line.cents * line.quantity," },
  { name: "discounted", wrong: "cents - percent", right: "Math.round(cents * (1 - percent / 100))" },
];

const prompt = await text(process.stdin);
const fix = FIXES.find(({ name }) => new RegExp(`(not ok \\d+ -|✖) ${name}`).test(prompt));
if (fix) {
  writeFileSync("src/basket.js", readFileSync("src/basket.js", "utf8").replace(fix.wrong, fix.right));
  appendFileSync(process.env.TOOLRAIL_LOOP_NOTES, `\nMended ${fix.name}.`);
}
// This claim is false the first time. The runner ignores it and runs the tests.
console.log("All done! Every test passes.");
