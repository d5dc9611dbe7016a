import { db, type Models, type Rows, transaction } from "@/lib/db";
import { editable } from "@/lib/editable";
import { message } from "@/lib/messages/message";
import { sayStored } from "@/lib/messages/stored";
import { type Actor, signedInId } from "@/lib/model/account/actor";
import { NotificationKind, type NotificationList } from "@/lib/model/account/notifications";
import type { IfMatch } from "@/lib/model/etag";
import type { Paging } from "@/lib/model/paging";

interface Inbox {
  newest: Pick<Rows.Notification, "id" | "title"> | null;
}

const EDITABLE = editable<Inbox>(() => message("notifications.inbox.subject"), {
  newest: { label: message("notifications.inbox.newOne"), show: ({ newest }) => newest?.title },
});

async function readInbox(models: Models, userId: string): Promise<Inbox> {
  const newest = await models.notification.findFirst({
    where: { userId },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    select: { id: true, title: true },
  });
  return { newest: newest && { ...newest, title: sayStored(newest.title) } };
}

export async function listNotifications(
  actor: Actor,
  query: Paging & { unread: boolean },
): Promise<NotificationList> {
  const all = { userId: signedInId(actor) };
  const unread = { ...all, readAt: null };
  const where = query.unread ? unread : all;
  // Read first, so that it never vouches for a notification that the list lacks.
  const etag = EDITABLE.etag(await readInbox(db, all.userId));
  const rows = await db.notification.findMany({
    where,
    orderBy: { createdAt: "desc" },
    take: query.limit,
    skip: query.offset,
  });
  return {
    items: rows.map(({ userId, kind, createdAt, readAt, ...rest }) => ({
      ...rest,
      title: sayStored(rest.title),
      body: sayStored(rest.body),
      kind: NotificationKind.parse(kind),
      createdAt: createdAt.toISOString(),
      read: readAt !== null,
    })),
    total: await db.notification.count({ where }),
    unread: await db.notification.count({ where: unread }),
    etag,
  };
}

export async function markRead(actor: Actor, { ids }: { ids?: string[] }, ifMatch?: IfMatch): Promise<void> {
  const userId = signedInId(actor);
  return transaction(async (tx) => {
    EDITABLE.requireUnchanged(await readInbox(tx, userId), ifMatch);
    await tx.notification.updateMany({
      where: { userId, readAt: null, id: ids && { in: ids } },
      data: { readAt: new Date() },
    });
  });
}
