// A module of ours, because the bundle gives `import("n3")` nothing but a default export.
export { StreamParser } from "n3";
