// The baseline for a protocol: fetch the same replies as a harvest did, parse each, and keep nothing.
import { json } from "node:stream/consumers";
import { Parser } from "n3";
import { parseStringPromise } from "xml2js";

const { urls } = (await json(process.stdin)) as { urls: string[] };
const start = performance.now();

for (const url of urls) {
  const response = await fetch(url);
  const text = await response.text();
  const type = response.headers.get("content-type") ?? "";
  if (!response.ok || /html/.test(type) || /^\s*<(!doctype )?html/i.test(text)) continue;
  if (/^\s*[[{]/.test(text)) JSON.parse(text);
  else if (/turtle|n-triples/.test(type)) new Parser().parse(text);
  else if (/^\s*</.test(text)) await parseStringPromise(text);
}
console.log((performance.now() - start) / 1000);
