import { z } from "zod";
import { requestReset } from "@/lib/accounts/send-link";
import { changePassword, choosePassword } from "@/lib/accounts/set-password";
import { completeSetup } from "@/lib/accounts/setup-link";
import { signedInId } from "@/lib/accounts/signed-in-id";
import { createToken, listTokens, revokeToken } from "@/lib/accounts/tokens";
import { updateUser } from "@/lib/accounts/update-user";
import { readUser } from "@/lib/accounts/users";
import {
  ByEmail,
  ChosenPassword,
  FirstAdministrator,
  IssuedToken,
  NewToken,
  PasswordChange,
  Profile,
  TokenView,
  UserView,
} from "@/lib/model/accounts";
import { ById, listOf } from "@/lib/model/paging";
import { clientAddress } from "../client-address";
import { route, type Route } from "../route";
import { sessionSecret } from "../session-cookie";

export const accountRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/account",
      summary: "Read your account",
      access: "publisher",
      input: z.object({}),
      output: UserView,
    },
    (actor) => readUser(signedInId(actor)),
  ),
  route(
    {
      method: "PATCH",
      path: "/account",
      summary: "Change your name",
      access: "publisher",
      input: Profile,
      output: UserView,
    },
    (actor, { name }) => updateUser(actor, { id: signedInId(actor), name }),
  ),
  route(
    {
      method: "PUT",
      path: "/account/password",
      summary: "Change your password, which ends your other sessions",
      access: "publisher",
      input: PasswordChange,
    },
    async (actor, change, request) => changePassword(actor, change, await sessionSecret(request.headers)),
  ),
  route(
    {
      method: "GET",
      path: "/tokens",
      summary: "List your API tokens",
      access: "publisher",
      input: z.object({}),
      output: listOf(TokenView),
    },
    (actor) => listTokens(signedInId(actor)),
  ),
  route(
    {
      method: "POST",
      path: "/tokens",
      summary: "Create an API token that acts as you",
      access: "publisher",
      input: NewToken,
      output: IssuedToken,
      status: 201,
    },
    (actor, { name }) => createToken(actor, { userId: signedInId(actor), name }),
  ),
  route(
    {
      method: "DELETE",
      path: "/tokens/{id}",
      summary: "Revoke an API token",
      access: "publisher",
      input: ById,
    },
    revokeToken,
  ),
  route(
    {
      method: "POST",
      path: "/setup",
      summary: "Create the first administrator with the set-up link",
      access: "public",
      input: FirstAdministrator,
      output: UserView,
      status: 201,
    },
    completeSetup,
  ),
  route(
    {
      method: "POST",
      path: "/password/forgotten",
      summary: "Ask for a reset link by mail",
      access: "public",
      input: ByEmail,
    },
    (_actor, { email }, request) => requestReset(email, clientAddress(request.headers)),
  ),
  route(
    {
      method: "POST",
      path: "/password/choose",
      summary: "Choose a password with an invitation or reset link",
      access: "public",
      input: ChosenPassword,
      output: UserView,
    },
    (actor, chosen, request) => choosePassword(actor, chosen, clientAddress(request.headers)),
  ),
];
