import { z } from "zod";
import { listAudit } from "@/lib/audit/list-audit";
import { AuditList, AuditQuery } from "@/lib/model/audit";
import { SettingsChanges, SiteSettings } from "@/lib/model/site";
import { MAX_LOGO_BYTES, readLogo, removeLogo, saveLogo } from "@/lib/site/logo";
import { siteSettings, updateSettings } from "@/lib/site/settings";
import { readBytes } from "../read-body";
import { route, type Route } from "../route";

export const siteRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/site/settings",
      summary: "Read the site's settings",
      access: "admin",
      input: z.object({}),
      output: SiteSettings,
    },
    () => siteSettings(),
  ),
  route(
    {
      method: "PATCH",
      path: "/site/settings",
      summary: "Change some of the site's settings",
      access: "admin",
      input: SettingsChanges,
      output: SiteSettings,
    },
    updateSettings,
  ),
  route(
    {
      method: "GET",
      path: "/site/logo",
      summary: "Download the site's logo",
      access: "public",
      input: z.object({}),
      output: "image/*",
    },
    async () => new Response(await readLogo(), { headers: { "cache-control": "public, max-age=86400" } }),
  ),
  route(
    {
      method: "PUT",
      path: "/site/logo",
      summary: "Set the site's logo: PNG, JPEG, WebP or SVG, up to 512 KB",
      access: "admin",
      input: z.object({}),
      rawBody: "image/*",
      output: SiteSettings,
    },
    async (actor, _input, request) => saveLogo(actor, await readBytes(request, MAX_LOGO_BYTES)),
  ),
  route(
    {
      method: "DELETE",
      path: "/site/logo",
      summary: "Remove the site's logo",
      access: "admin",
      input: z.object({}),
      output: SiteSettings,
    },
    removeLogo,
  ),
  route(
    {
      method: "GET",
      path: "/audit",
      summary: "Search the audit log, newest first",
      access: "admin",
      input: AuditQuery,
      output: AuditList,
    },
    listAudit,
  ),
];
