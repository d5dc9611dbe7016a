import type { Page } from "@playwright/test";

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

/** The badge beside the page's title. */
export const statusOf = (page: Page) => page.locator("h1 + [role=status]");
