import { expect, test } from "vitest";
import { carrySecrets } from "./carry-secrets";

const PASTED = " reader:pw@geo.example/home?lang=en&api_key=k ";
const STRIPPED = "https://geo.example/home?lang=en";

test("a pasted password and key move to the detected endpoint", () => {
  expect(carrySecrets(PASTED, STRIPPED, "https://geo.example/csw")).toBe(
    "https://reader:pw@geo.example/csw?api_key=k",
  );
});

test("they never move to another origin", () => {
  expect(carrySecrets(PASTED, STRIPPED, "https://other.example/csw")).toBe("https://other.example/csw");
});
