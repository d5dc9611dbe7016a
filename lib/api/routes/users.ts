import { inviteUser, resetUser } from "@/lib/accounts/send-link";
import { listTokens } from "@/lib/accounts/tokens";
import { deleteUser, updateUser } from "@/lib/accounts/update-user";
import { getUser, listUsers } from "@/lib/accounts/users";
import {
  IssuedLink,
  NewUser,
  TokenView,
  UserChanges,
  UserQuery,
  UserView,
} from "@/lib/model/account/account";
import { ById, listOf } from "@/lib/model/paging";
import { editRoute, route, type Route } from "../route";

export const userRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/users",
      summary: "List users",
      access: "people.manage",
      input: UserQuery,
      output: listOf(UserView),
    },
    listUsers,
  ),
  route(
    {
      method: "POST",
      path: "/users",
      summary: "Invite a user",
      access: "people.manage",
      input: NewUser,
      output: IssuedLink,
      status: 201,
    },
    inviteUser,
  ),
  route(
    {
      method: "GET",
      path: "/users/{id}",
      summary: "Read a user",
      access: "people.manage",
      input: ById,
      output: UserView,
    },
    getUser,
  ),
  editRoute(
    {
      method: "PATCH",
      path: "/users/{id}",
      summary: "Change a user's name, role or organisations, or disable them",
      access: "people.manage",
      input: UserChanges,
      output: UserView,
    },
    updateUser,
  ),
  editRoute(
    { method: "DELETE", path: "/users/{id}", summary: "Delete a user", access: "people.manage", input: ById },
    deleteUser,
  ),
  editRoute(
    {
      method: "POST",
      path: "/users/{id}/reset",
      summary: "Issue a link with which a user chooses a password",
      access: "people.manage",
      input: ById,
      output: IssuedLink,
    },
    resetUser,
  ),
  route(
    {
      method: "GET",
      path: "/users/{id}/tokens",
      summary: "List a user's API tokens",
      access: "people.manage",
      input: ById,
      output: listOf(TokenView),
    },
    listTokens,
  ),
];
