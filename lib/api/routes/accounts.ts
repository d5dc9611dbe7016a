import { z } from "zod";
import { requestReset } from "@/lib/accounts/send-link";
import { changePassword, choosePassword } from "@/lib/accounts/set-password";
import { completeSetup } from "@/lib/accounts/setup-link";
import { createToken, listOwnTokens, readToken, revokeToken } from "@/lib/accounts/tokens";
import { updateProfile } from "@/lib/accounts/update-user";
import { getAccount } from "@/lib/accounts/users";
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
} from "@/lib/model/account/account";
import { signedInId } from "@/lib/model/account/actor";
import { ById, listOf } from "@/lib/model/paging";
import { clientAddress } from "../client-address";
import { editRoute, route, type Route } from "../route";
import { sessionSecret } from "../session-cookie";

export const accountRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/account",
      summary: "Read your account",
      access: "account.use",
      input: z.object({}),
      output: UserView,
    },
    getAccount,
  ),
  editRoute(
    {
      method: "PATCH",
      path: "/account",
      summary: "Change your name",
      access: "account.use",
      input: Profile,
      output: UserView,
    },
    updateProfile,
  ),
  editRoute(
    {
      method: "PUT",
      path: "/account/password",
      summary: "Change your password, which ends your other sessions and revokes your API tokens",
      access: "account.use",
      input: PasswordChange,
    },
    async (actor, change, ifMatch, request) =>
      changePassword(actor, change, ifMatch, await sessionSecret(request.headers)),
  ),
  route(
    {
      method: "GET",
      path: "/tokens",
      summary: "List your API tokens",
      access: "account.use",
      input: z.object({}),
      output: listOf(TokenView),
    },
    listOwnTokens,
  ),
  route(
    {
      method: "POST",
      path: "/tokens",
      summary: "Create an API token that acts as you",
      access: "account.use",
      input: NewToken,
      output: IssuedToken,
      status: 201,
    },
    async (actor, { name }) => createToken(actor, { userId: signedInId(actor), name }),
  ),
  route(
    {
      method: "GET",
      path: "/tokens/{id}",
      summary: "Read an API token's name and dates",
      access: "account.use",
      input: ById,
      output: TokenView,
    },
    readToken,
  ),
  editRoute(
    {
      method: "DELETE",
      path: "/tokens/{id}",
      summary: "Revoke an API token",
      access: "account.use",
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
      summary: "Choose a password with an invitation or reset link, which revokes your API tokens",
      access: "public",
      input: ChosenPassword,
      output: UserView,
    },
    (actor, chosen, request) => choosePassword(actor, chosen, clientAddress(request.headers)),
  ),
];
