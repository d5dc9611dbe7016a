export { owsCheck as default } from "./ows-check";
