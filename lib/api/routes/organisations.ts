import {
  createOrganisation,
  deleteOrganisation,
  listOrganisations,
  readOrganisation,
  renameOrganisation,
} from "@/lib/accounts/organisations";
import {
  OrganisationName,
  OrganisationQuery,
  OrganisationView,
  RenameOrganisation,
} from "@/lib/model/account/account";
import { ById, listOf } from "@/lib/model/paging";
import { editRoute, route, type Route } from "../route";

export const organisationRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/organisations",
      summary: "List your organisations, or all of them for an administrator",
      access: "organisation.read",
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
      access: "people.manage",
      input: OrganisationName,
      output: OrganisationView,
      status: 201,
    },
    createOrganisation,
  ),
  route(
    {
      method: "GET",
      path: "/organisations/{id}",
      summary: "Read an organisation",
      access: "organisation.read",
      input: ById,
      output: OrganisationView,
    },
    readOrganisation,
  ),
  editRoute(
    {
      method: "PATCH",
      path: "/organisations/{id}",
      summary: "Rename an organisation",
      access: "people.manage",
      input: RenameOrganisation,
      output: OrganisationView,
    },
    renameOrganisation,
  ),
  editRoute(
    {
      method: "DELETE",
      path: "/organisations/{id}",
      summary: "Delete an organisation that has no members and owns nothing",
      access: "people.manage",
      input: ById,
    },
    deleteOrganisation,
  ),
];
