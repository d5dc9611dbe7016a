import "server-only";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import type { Actor } from "@/lib/model/account/actor";
import { type Action, canSomewhere } from "@/lib/model/account/permissions";
import { actorOfCookie } from "./authenticate";
import { PAGE_PATH_HEADER } from "./security-headers";

/** Who is looking at the page. It is read once for each request, however many components ask. */
export const pageActor = cache(async (): Promise<Actor> => actorOfCookie(await headers()));

/** Call it in the page itself: a layout is not rendered again when people move between its pages. */
export async function requirePageActor(action: Action): Promise<Actor> {
  const actor = await pageActor();
  if (canSomewhere(actor, action)) return actor;
  if (actor.userId) redirect("/no-access");
  redirect(`/login?${new URLSearchParams({ next: (await headers()).get(PAGE_PATH_HEADER) ?? "/" })}`);
}
