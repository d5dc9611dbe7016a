import { type Messages, NextIntlClientProvider, useMessages } from "next-intl";
import type { ReactNode } from "react";
import { type Area, AREAS } from "@/lib/messages/areas";
import { MoreMessages } from "./more-messages";

function pick(messages: Messages, areas: Area[]): Partial<Messages> {
  return Object.fromEntries(areas.map((area) => [area, messages[area]]));
}

export function CommonMessages({
  isSignedIn,
  children,
}: {
  isSignedIn: boolean;
  children: ReactNode;
}): ReactNode {
  const areas = isSignedIn ? [...AREAS.everyone, ...AREAS.signedIn] : AREAS.everyone;
  return <NextIntlClientProvider messages={pick(useMessages(), areas)}>{children}</NextIntlClientProvider>;
}

/**
 * The layout of each staff section. The root layout cannot send these: it is kept from page to page, also when
 * its reader has been given a role, or has signed in from another tab.
 */
export function StaffMessages({ children }: { children: ReactNode }): ReactNode {
  return <MoreMessages messages={pick(useMessages(), AREAS.staff)}>{children}</MoreMessages>;
}
