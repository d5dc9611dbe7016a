import { inviteUser, resetUser } from "@/lib/accounts/send-link";
import { listTokens } from "@/lib/accounts/tokens";
import { deleteUser, updateUser } from "@/lib/accounts/update-user";
import { listUsers, readUser } from "@/lib/accounts/users";
import { IssuedLink, NewUser, TokenView, UserChanges, UserQuery, UserView } from "@/lib/model/accounts";
import { ById, listOf } from "@/lib/model/paging";
import { route, type Route } from "../route";

export const userRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/users",
      summary: "List users",
      access: "admin",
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
      access: "admin",
      input: NewUser,
      output: IssuedLink,
      status: 201,
    },
    inviteUser,
  ),
  route(
    {
      method: "PATCH",
      path: "/users/{id}",
      summary: "Change a user's name, role or organisations, or disable them",
      access: "admin",
      input: UserChanges,
      output: UserView,
    },
    updateUser,
  ),
  route(
    { method: "DELETE", path: "/users/{id}", summary: "Delete a user", access: "admin", input: ById },
    deleteUser,
  ),
  route(
    {
      method: "POST",
      path: "/users/{id}/reset",
      summary: "Issue a link with which a user chooses a password",
      access: "admin",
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
      access: "admin",
      input: ById,
      output: listOf(TokenView),
    },
    async (_actor, { id }) => listTokens((await readUser(id)).id),
  ),
];
