export const siteSources = {} as const;
