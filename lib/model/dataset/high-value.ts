import { HVD_REGULATION } from "../../vocabulary/high-value";
import { fold } from "../../vocabulary/terms";
import type { DatasetDocument } from "./dataset";

export const isHvdRegulation = (uri: string): boolean => fold(uri) === fold(HVD_REGULATION);

/** Records often give a category or the law, and not both. */
export const isHighValue = ({ hvdCategories, legislation }: DatasetDocument): boolean =>
  hvdCategories !== undefined || legislation?.some(isHvdRegulation) === true;
