export const researchSources = {} as const;
