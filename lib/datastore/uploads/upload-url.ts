import { config } from "@/lib/config";

export function uploadUrl({ id, fileName }: { id: string; fileName: string }): string {
  return `${config().HARVEST_PUBLIC_URL}/api/v1/uploads/${id}/${encodeURIComponent(fileName)}`;
}

/** The host is not compared, so uploads outlive a move of the portal. Check whose the upload is. */
export function uploadIdIn(url: string | undefined): string | undefined {
  return /^https?:\/\/[^/]+\/api\/v1\/uploads\/([\da-f-]{36})\//.exec(url ?? "")?.[1];
}
