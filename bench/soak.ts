// Mixed extractions, four at a time, with aborts and hard PDFs among them: npm run bench:soak [-- COUNT]
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { median } from "../src/core/collections.ts";
import { HARD_PDFS, type HardPdf, isExpected, OVERSIZED_PDFS } from "../test/fixtures/hard-pdfs.ts";
import { prosePdf, times } from "../test/fixtures/pdf.ts";
import { createRandom } from "../test/fixtures/random.ts";
import { HOST_LIMITS, loadExtractor } from "./support/extractors.ts";
import { buildInput, KINDS } from "./support/inputs.ts";
import { peakMegabytes, startTable } from "./support/measure.ts";

const AT_ONCE = 4;
const ONE_IN = { abort: 10, hard: 10, oversized: 200 };
/** Workers exit after 30 s, and the collector comes a little later. */
const IDLE_MS = 60_000;

const count = Number(process.argv[2] ?? 5000);
const extractor = await loadExtractor("pagewise");
const random = createRandom(1);

/** All that the process holds, and the part of it that the host's thread has in use. */
function measureMemory(): { resident: number; used: number } {
  const { rss, heapUsed, external } = process.memoryUsage();
  return { resident: rss / 2 ** 20, used: (heapUsed + external) / 2 ** 20 };
}

const files = [prosePdf(2, { password: "" })];
for (const kind of KINDS) for (const size of [1, 3, 8]) files.push(await buildInput(kind, size, size));
const build = (hard: HardPdf) => ({ hard, file: hard.build() });
const [hards, oversized] = [HARD_PDFS.map(build), OVERSIZED_PDFS.map(build)];
const atStart = measureMemory();
/** What each file gives when it is read alone. */
const results = new Map<Buffer, unknown>();
for (const file of files) results.set(file, await extractor.extract({ ...HOST_LIMITS, buffer: file }));
// The engine's code and sharp stay loaded, so this is what memory can return to.
await sleep(IDLE_MS);
const warmed = measureMemory();

/** Sends one request, and says in which column it counts. */
async function send(): Promise<string> {
  const isOversized = random.below(ONE_IN.oversized) === 0;
  const picked =
    isOversized || random.below(ONE_IN.hard) === 0 ? random.pick(isOversized ? oversized : hards) : undefined;
  const file = picked?.file ?? random.pick(files);
  const signal = random.below(ONE_IN.abort) === 0 ? AbortSignal.timeout(random.below(60)) : undefined;
  const outcome = await extractor.extract({ ...HOST_LIMITS, buffer: file, signal }).catch((error) => error);
  if (signal?.aborted && outcome === signal.reason) return "aborted";
  if (!picked && isDeepStrictEqual(outcome, results.get(file))) return "normal";
  if (picked && (isExpected(picked.hard, outcome) || (isOversized && outcome.code === "limit"))) return "hard";
  console.error(
    `${picked?.hard.name ?? `file ${files.indexOf(file)}`}: ${outcome.message ?? outcome.text.slice(0, 200)}`,
  );
  return "wrong";
}

const printRow = startTable(`Soak: ${count} extractions`, [
  "after ",
  "normal",
  "hard",
  "aborted",
  "wrong",
  "resident MB",
  "used MB",
]);
const tally: Record<string, number> = { normal: 0, hard: 0, aborted: 0, wrong: 0 };
printRow(0, ...Object.values(tally), ...Object.values(atStart));
printRow("warm-up and a rest", ...Object.values(tally), ...Object.values(warmed));
const samples: (typeof atStart)[] = [];
let [sent, done] = [0, 0];
await Promise.all(
  times(AT_ONCE, async () => {
    while (sent++ < count) {
      const column = await send();
      tally[column]!++;
      samples.push(measureMemory());
      if (++done % Math.ceil(count / 10) !== 0) continue;
      const recent = samples.splice(0);
      printRow(
        done,
        ...Object.values(tally),
        ...(["resident", "used"] as const).map((key) => median(recent.map((sample) => sample[key]))),
      );
    }
  }),
);
await sleep(IDLE_MS);
printRow("a rest", ...Object.values(tally), ...Object.values(measureMemory()));
console.log(`\nThe process held ${peakMegabytes().toFixed(0)} MB at most, its own copies of the files included.`);
if (tally.wrong) process.exitCode = 1;
