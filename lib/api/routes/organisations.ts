import {
  createOrganisation,
  deleteOrganisation,
  listOrganisations,
  renameOrganisation,
} from "@/lib/accounts/organisations";
import {
  OrganisationName,
  OrganisationQuery,
  OrganisationView,
  RenameOrganisation,
} from "@/lib/model/accounts";
import { ById, listOf } from "@/lib/model/paging";
import { route, type Route } from "../route";

export const organisationRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/organisations",
      summary: "List your organisations, or all of them for an administrator",
      access: "publisher",
      input: OrganisationQuery,
      output: listOf(OrganisationView),
    },
    listOrganisations,
  ),
  route(
    {
      method: "POST",
      path: "/organisations",
      summary: "Create an organisation",
      access: "admin",
      input: OrganisationName,
      output: OrganisationView,
      status: 201,
    },
    createOrganisation,
  ),
  route(
    {
      method: "PATCH",
      path: "/organisations/{id}",
      summary: "Rename an organisation",
      access: "admin",
      input: RenameOrganisation,
      output: OrganisationView,
    },
    renameOrganisation,
  ),
  route(
    {
      method: "DELETE",
      path: "/organisations/{id}",
      summary: "Delete an organisation that has no members and owns nothing",
      access: "admin",
      input: ById,
    },
    deleteOrganisation,
  ),
];
