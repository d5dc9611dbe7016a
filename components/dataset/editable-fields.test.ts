import { expect, test } from "vitest";
import { normaliseDataset } from "@/lib/model/normalise-dataset";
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
  landingPage: "https://example.org/lakes",
});

test.each(TEXT_FORMS)("%s reads back as it was written", (field, form) => {
  expect(form.read(form.write(document[field]))).toEqual(document[field]);
});
