export const portalSources = {} as const;
