"use client";

import dynamic from "next/dynamic";

// Only a client module can split these off, so that visitors never download them.
export const Navigation = dynamic(async () => (await import("./navigation")).Navigation);
export const WorkerBanner = dynamic(async () => (await import("./worker-banner")).WorkerBanner);
export const AccountMenu = dynamic(async () => (await import("../accounts/account-menu")).AccountMenu);
export const NotificationBell = dynamic(
  async () => (await import("../accounts/notification-bell")).NotificationBell,
);
