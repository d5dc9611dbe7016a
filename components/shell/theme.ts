/** A cookie rather than local storage, so that the server draws the chosen theme without a script. */
export const THEME_COOKIE = "theme";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];
