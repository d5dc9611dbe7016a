import { getRequestConfig } from "next-intl/server";
import { ENGLISH_PAGES } from "./en/pages";

declare module "next-intl" {
  interface AppConfig {
    Messages: typeof ENGLISH_PAGES;
  }
}

// next.config.ts names this file. The zone is fixed so that the server and the browser draw the same text.
export default getRequestConfig(() => ({ locale: "en-GB", timeZone: "UTC", messages: ENGLISH_PAGES }));
