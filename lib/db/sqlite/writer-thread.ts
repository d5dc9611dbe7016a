// The program of the thread that `openRemoteWriter` starts. The build makes it a file of its own.
import { parentPort, workerData } from "node:worker_threads";
import type { Answer, Call } from "./remote-writer";
import { openWriter } from "./writer";

const opening = openWriter(workerData as string);
// Each call meets this failure for itself.
opening.catch(() => {});

async function answer({ id, method, parameters }: Call): Promise<Answer> {
  try {
    const writer = await opening;
    return { id, result: method && (await Reflect.apply(writer[method], writer, parameters)) };
  } catch (error) {
    // Cloning an error would drop its name and code, by which callers know it.
    const { name, message, stack, cause, code } = error as NodeJS.ErrnoException;
    return { id, failure: { name, message, stack, cause, code } };
  }
}

parentPort?.on("message", async (call: Call) => parentPort?.postMessage(await answer(call)));
