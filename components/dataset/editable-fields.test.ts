import { expect, test } from "vitest";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { TEXT_FORMS } from "./editable-fields";

const desk = {
  name: "Data | maps desk",
  email: "desk@example.org",
  phone: "+41 (0)44 555 01 02",
  url: "https://example.org",
};
const document = normaliseDataset({
  title: "Lakes",
  description: "Two\n\nparagraphs",
  keywords: ["water, fresh", "depth"],
  themes: ["Environment"],
  publisher: { name: "Survey" },
  license: { title: "Open licence", url: "https://example.org/licence" },
  contacts: [desk, { email: "help@example.org" }],
  creators: [{ name: "Lake team" }],
  rights: "None",
  accessRights: "non-public",
  landingPage: "https://example.org/lakes",
  lineage: "Sounded.",
});

test.each(TEXT_FORMS)("%s reads back as it was written", (field, form) => {
  expect(form.read(form.write(document[field]))).toEqual(document[field]);
});

test("taking one creator out leaves the others whole", () => {
  const [, form] = TEXT_FORMS.find(([field]) => field === "creators");
  const creators = [{ name: "Lake team", uri: "https://ror.org/00example" }, { name: "Wrong name" }];
  expect(form.read("Lake team", creators)).toEqual([creators[0]]);
});
