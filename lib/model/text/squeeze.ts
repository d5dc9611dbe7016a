/** Letters and digits alone, so that "OAI-PMH" and "oai pmh" are one name. */
export const squeeze = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
