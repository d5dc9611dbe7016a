import fc from "fast-check";
import { expect, test } from "vitest";
import { type Occupant, Slots } from "./slots";
import { PRIORITY } from "./task";

function machine(size: number) {
  const clock = { now: 0 };
  const slots = new Slots(size, () => clock.now);
  const running: Occupant[] = [];
  function start(host: string, priority: number = PRIORITY.normal) {
    if (!slots.admits({ host, priority })) return false;
    running.push({ task: { host }, wroteAt: clock.now, hostFailed: false });
    slots.enter(running.at(-1)!);
    return true;
  }
  const end = (index: number, hostFailed = false) =>
    slots.leave(Object.assign(running.splice(index, 1)[0]!, { hostFailed }));
  return { clock, running, start, end };
}

test("whatever comes and goes, no host has over half of the slots, and a new one gets in once the others wait", () => {
  const step = fc.oneof(
    fc.record({ start: fc.constantFrom("a", "b", "c", "d", "e", "f") }),
    fc.record({ end: fc.nat() }),
    fc.record({ writes: fc.nat() }),
    fc.record({ passMs: fc.nat(4000) }),
  );
  fc.assert(
    fc.property(
      fc.integer({ min: 3, max: 8 }),
      fc.array(step, { maxLength: 80, size: "max" }),
      (size, steps) => {
        const { clock, running, start, end } = machine(size);
        for (const next of steps) {
          if ("start" in next) start(next.start);
          else if ("passMs" in next) clock.now += next.passMs;
          else if (running.length === 0) continue;
          else if ("end" in next) end(next.end % running.length);
          else running[next.writes % running.length]!.wroteAt = clock.now;
          for (const { task } of running)
            expect(running.filter((other) => other.task.host === task.host).length).toBeLessThanOrEqual(
              Math.ceil(size / 2),
            );
        }
        clock.now += 3000;
        expect(start("newcomer")).toBe(true);
      },
    ),
    { seed: 14 },
  );
});

test("slots are lent up to four times over, and never by a task that has no host", () => {
  const waiting = machine(2);
  for (let host = 0; host < 20; host++, waiting.clock.now += 3000) waiting.start(`host ${host}`);
  const working = machine(2);
  for (let task = 0; task < 20; task++, working.clock.now += 3000) working.start("");
  expect([waiting.running.length, working.running.length]).toEqual([8, 2]);
});

test("a host that keeps failing rests longer each time, but not when a person asks, and not once it answers", () => {
  const { clock, start, end } = machine(8);
  const fail = () => (expect(start("down")).toBe(true), end(0, true));
  const opensAfter = (ms: number) => {
    clock.now += ms - 1;
    expect([start("down"), start("other")]).toEqual([false, true]);
    end(0);
    clock.now += 1;
  };
  for (let failures = 0; failures < 3; failures++) fail();
  opensAfter(60_000);
  fail();
  opensAfter(120_000);
  fail();

  expect(start("down", PRIORITY.asked)).toBe(true);
  end(0);
  expect(start("down")).toBe(true);
});
