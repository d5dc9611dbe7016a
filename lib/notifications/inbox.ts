import { signedInId } from "@/lib/accounts/signed-in-id";
import { db } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { NotificationKind, type NotificationList } from "@/lib/model/notifications";
import type { Paging } from "@/lib/model/paging";

export async function listNotifications(
  actor: Actor,
  query: Paging & { unread: boolean },
): Promise<NotificationList> {
  const all = { userId: signedInId(actor) };
  const unread = { ...all, readAt: null };
  const where = query.unread ? unread : all;
  const rows = await db.notification.findMany({
    where,
    orderBy: { createdAt: "desc" },
    take: query.limit,
    skip: query.offset,
  });
  return {
    items: rows.map(({ userId, kind, createdAt, readAt, ...rest }) => ({
      ...rest,
      kind: NotificationKind.parse(kind),
      createdAt: createdAt.toISOString(),
      read: readAt !== null,
    })),
    total: await db.notification.count({ where }),
    unread: await db.notification.count({ where: unread }),
  };
}

export async function markRead(actor: Actor, { ids }: { ids?: string[] }): Promise<void> {
  await db.notification.updateMany({
    where: { userId: signedInId(actor), readAt: null, id: ids && { in: ids } },
    data: { readAt: new Date() },
  });
}
