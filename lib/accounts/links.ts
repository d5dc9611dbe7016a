import { config } from "@/lib/config";
import { db, type Models, type Prisma } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { fingerprint, randomSecret } from "@/lib/secrets";

const LINK_PURPOSES = {
  setup: { hours: 24, page: "/setup" },
  invitation: { hours: 7 * 24, page: "/set-password" },
  reset: { hours: 24, page: "/set-password" },
  forgotten: { hours: 1, page: "/set-password" },
};
export type LinkPurpose = keyof typeof LINK_PURPOSES;

export interface Link {
  url: string;
  hash: string;
  expiresAt: Date;
}

type LinkRow = Prisma.AccountLinkGetPayload<{ include: { user: true } }>;

export async function issueLink(models: Models, purpose: LinkPurpose, userId?: string): Promise<Link> {
  const { hours, page } = LINK_PURPOSES[purpose];
  const token = randomSecret();
  const expiresAt = new Date(Date.now() + hours * 3_600_000);
  const hash = fingerprint(token);
  await models.accountLink.create({ data: { hash, purpose, userId, expiresAt } });
  return { url: `${config().HARVEST_PUBLIC_URL}${page}?token=${token}`, hash, expiresAt };
}

/** Looking does not use a link up, so a mail scanner that opens it does no harm. */
export function findLink(token: string, models: Models = db): Promise<LinkRow | null> {
  return models.accountLink.findFirst({
    where: { hash: fingerprint(token), expiresAt: { gt: new Date() } },
    include: { user: true },
  });
}

/** Of two requests with one link, only one deletes the row. */
export async function spendLink(models: Models, { hash }: LinkRow): Promise<void> {
  const { count } = await models.accountLink.deleteMany({ where: { hash } });
  if (count === 0) throw deadLink();
}

export function deadLink(): AppError {
  return new AppError("gone", message("accounts.deadLink"));
}
