/** The protocol of the one repository per organisation that holds its hand-made datasets. It is never harvested. */
export const DIRECT = "direct";
