import fc from "fast-check";
import { expect, it } from "vitest";
import { verbatim } from "@/lib/messages/message";
import { editable } from "./editable";

const account = editable(({ name }) => verbatim(String(name)), {
  name: verbatim("Name"),
  role: verbatim("Role"),
  key: { label: verbatim("Key"), show: () => "Another one" },
});
const ada = { id: "1", name: "Ada", role: "admin", key: "k1", visits: 3 };

function refusal(state, ifMatch) {
  try {
    account.requireUnchanged(state, ifMatch);
  } catch (error) {
    return error;
  }
}

it("lets a write through with no ETag, with *, and with the present one however a proxy spells it", () => {
  const etag = account.etag(ada);
  for (const ifMatch of [undefined, ["*"], [etag], [`W/${etag}`], [etag.slice(1, -1)], ['"other"', etag]])
    expect(refusal({ ...ada, visits: 4 }, ifMatch)).toBeUndefined();
});

it("says what has changed, and keeps a secret's value to itself", () => {
  const now = { ...ada, role: "publisher", key: "k2" };
  expect(refusal(now, [account.etag(ada)])).toMatchObject({
    kind: "stale",
    message: "Ada has changed since you loaded it (Role, Key), so nothing was done.",
    etag: account.etag(now),
    changes: [
      { field: "role", label: "Role", value: "publisher" },
      { field: "key", label: "Key", value: "Another one" },
    ],
  });
});

it("takes no other thing's ETag, and names no change for one that it cannot read", () => {
  for (const ifMatch of [[account.etag({ ...ada, id: "2" })], ['"nonsense"'], [""], []])
    expect(refusal(ada, ifMatch)).toMatchObject({ kind: "stale", changes: [] });
});

it("names exactly the fields that differ", () => {
  const text = fc.option(fc.constantFrom("", "a", "b", '"', "."));
  const state = fc.record({ name: text, role: text, key: text });
  fc.assert(
    fc.property(state, state, (seen, now) => {
      const named = refusal(now, [account.etag(seen)])?.changes.map(({ field }) => field) ?? [];
      expect(named).toEqual(["name", "role", "key"].filter((field) => seen[field] !== now[field]));
    }),
    { seed: 7 },
  );
});
