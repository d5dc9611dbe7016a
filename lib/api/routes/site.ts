import { z } from "zod";
import { listAudit } from "@/lib/audit/list-audit";
import { AuditList, AuditQuery } from "@/lib/model/site/audit";
import { SettingsChanges, SettingsView } from "@/lib/model/site/site";
import { MAX_LOGO_BYTES, readLogo, removeLogo, saveLogo } from "@/lib/site/logo";
import { readSettings, updateSettings } from "@/lib/site/settings";
import { readBytes } from "../read-body";
import { editRoute, route, type Route } from "../route";

export const siteRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/site/settings",
      summary: "Read the site's settings",
      access: "site.configure",
      input: z.object({}),
      output: SettingsView,
    },
    readSettings,
  ),
  editRoute(
    {
      method: "PATCH",
      path: "/site/settings",
      summary: "Change some of the site's settings",
      access: "site.configure",
      input: SettingsChanges,
      output: SettingsView,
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
  editRoute(
    {
      method: "PUT",
      path: "/site/logo",
      summary: "Set the site's logo: PNG, JPEG, WebP or SVG, up to 512 KB",
      access: "site.configure",
      input: z.object({}),
      rawBody: "image/*",
      output: SettingsView,
    },
    async (actor, _input, ifMatch, request) =>
      saveLogo(actor, await readBytes(request, MAX_LOGO_BYTES), ifMatch),
  ),
  editRoute(
    {
      method: "DELETE",
      path: "/site/logo",
      summary: "Remove the site's logo",
      access: "site.configure",
      input: z.object({}),
      output: SettingsView,
    },
    (actor, _input, ifMatch) => removeLogo(actor, ifMatch),
  ),
  route(
    {
      method: "GET",
      path: "/audit",
      summary: "Search the audit log, newest first",
      access: "audit.read",
      input: AuditQuery,
      output: AuditList,
    },
    listAudit,
  ),
];
