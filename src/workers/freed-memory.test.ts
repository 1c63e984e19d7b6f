import { expect, test } from "vitest";
import { runScript } from "../../test/fixtures/extract.ts";
import { formFanOut } from "../../test/fixtures/hard-pdfs.ts";
import { buildPdf, prose } from "../../test/fixtures/pdf.ts";

const hasGlibc = "glibcVersionRuntime" in process.report.getReport().header;

test.runIf(hasGlibc)("once a worker has ended, freed memory goes back to the system, without a word", async () => {
  const { before, after } = await runScript(
    `const megabytes = () => process.memoryUsage.rss() / 2 ** 20;
    // 500 MB in small pieces. The few that stay in use keep glibc from giving up the rest by itself.
    const pieces = Array.from({ length: 8000 }, () => new Uint8Array(2 ** 16).fill(1));
    pieces.forEach(({ buffer }, index) => index % 100 < 99 && buffer.transfer(0));
    const before = megabytes();
    await extract(files[0]);
    for (let tries = 0; tries < 200 && megabytes() > 300; tries++) await new Promise((wake) => setTimeout(wake, 100));
    report({ before, after: megabytes(), pieces: pieces.length });`,
    [buildPdf([formFanOut, prose("After")])],
  );
  expect(before).toBeGreaterThan(500);
  expect(after).toBeLessThan(300);
});
