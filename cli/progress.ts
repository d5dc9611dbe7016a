import { SingleBar } from "cli-progress";
import { formatNumber } from "@/lib/model/job/count-words";

const REFRESH_MS = 200;

interface Reading {
  done: number;
  total: number | null;
  detail?: string;
}

/** Shows a bar on a terminal while `work` runs, and nothing when standard error is a file or a pipe. */
export async function withProgress<Result>(
  read: () => Promise<Reading | undefined>,
  work: Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work;

  const bar = new SingleBar({
    format: "{bar} {label}",
    barsize: 30,
    clearOnComplete: true,
    barCompleteChar: "█",
    barIncompleteChar: "░",
  });
  bar.start(1, 0, { label: "starting" });
  const show = (reading: Reading | undefined): void => {
    if (!reading) return;
    const { done, total, detail = "" } = reading;
    const label = `${formatNumber(done)}${total ? ` of ${formatNumber(total)}` : ""}  ${detail}`;
    bar.update(total ? Math.min(1, done / total) : 0, { label });
  };
  const timer = setInterval(() => void read().then(show, () => {}), REFRESH_MS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    bar.stop();
  }
}
