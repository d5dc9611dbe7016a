import { z } from "zod";
import { message } from "../../messages/message";
import { saying } from "../../messages/say";
import { Etag } from "../etag";
import { ById, Flag, Id, Paging } from "../paging";
import { MIN_PASSWORD_LENGTH } from "./password-rules";
import { GRANTS, type Role as RoleName } from "./permissions";

export const Role = z.enum(Object.keys(GRANTS) as RoleName[]);

export const Email = z
  .string(saying(message("model.input.noEmail")))
  .trim()
  .toLowerCase()
  .max(254)
  .regex(z.regexes.html5Email, saying(message("model.input.badEmail")));

export const Password = z
  .string(saying(message("model.input.noPassword")))
  .min(MIN_PASSWORD_LENGTH, saying(message("model.input.tooShort", { least: MIN_PASSWORD_LENGTH })))
  .max(1024, saying(message("model.input.tooLong", { most: 1024 })));

const Name = z
  .string(saying(message("model.input.noName")))
  .trim()
  .min(1, saying(message("model.input.noName")))
  .max(200, saying(message("model.input.tooLong", { most: 200 })));
const OptionalName = z
  .string()
  .trim()
  .max(200, saying(message("model.input.tooLong", { most: 200 })))
  .optional();
const Search = z.string().max(200).optional().describe("Text to look for, in any letter case");

export const OrganisationName = z.object({ name: Name });
export const RenameOrganisation = ById.extend(OrganisationName.shape);
export const OrganisationQuery = Paging.extend({
  q: Search,
  limit: Paging.shape.limit.unwrap().default(1000),
});

export const OrganisationRef = z.object({ id: z.string(), name: z.string() });
export type OrganisationRef = z.infer<typeof OrganisationRef>;

export const OrganisationView = OrganisationRef.extend({
  members: z.number(),
  repositories: z.number(),
  etag: Etag,
});
export type OrganisationView = z.infer<typeof OrganisationView>;

export const UserStatus = z.enum(["active", "invited", "waiting", "disabled"]);
export type UserStatus = z.infer<typeof UserStatus>;

export const InvitationState = z.enum(["open", "failed", "expired"]);
export type InvitationState = z.infer<typeof InvitationState>;

export const Invitation = z.object({
  state: InvitationState.describe("`failed` still works, but its mail has not gone out"),
  expiresAt: z.iso.datetime().nullable().describe("Null once it has expired"),
  mailError: z.string().nullable().describe("Why the last try to mail it failed"),
});
export type Invitation = z.infer<typeof Invitation>;

export const UserView = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string().nullable(),
  role: Role.nullable(),
  status: UserStatus.describe("`waiting` signed in through the identity provider and has no role yet"),
  invitation: Invitation.nullable().describe("Null unless the status is `invited`"),
  hasPassword: z.boolean(),
  organisations: z.array(OrganisationRef),
  createdAt: z.iso.datetime(),
  lastSignInAt: z.iso.datetime().nullable(),
  etag: Etag,
});
export type UserView = z.infer<typeof UserView>;

export const UserQuery = Paging.extend({
  q: Search,
  organisationId: Id.optional(),
  status: UserStatus.optional(),
  invitation: InvitationState.optional(),
});
export type UserQuery = z.infer<typeof UserQuery>;

const OrganisationIds = z.array(Id).max(1000);

export const NewUser = z.object({
  email: Email,
  name: OptionalName,
  role: Role,
  organisationIds: OrganisationIds.default([]).describe("A publisher with none gets one of their own"),
  organisation: OptionalName.describe("The name of one more organisation, created if it is new"),
});
export type NewUser = z.infer<typeof NewUser>;

export const UserChanges = ById.extend({
  name: OptionalName,
  role: Role.optional(),
  organisationIds: OrganisationIds.optional(),
  disabled: z.boolean().optional(),
});
export type UserChanges = z.infer<typeof UserChanges>;

export const IssuedLink = z.object({
  user: UserView,
  url: z.string().describe("Works once, and is shown only now"),
  expiresAt: z.iso.datetime(),
  mailed: z.boolean(),
});
export type IssuedLink = z.infer<typeof IssuedLink>;

const LinkToken = z.string().min(1).max(200).describe("The `token` in the link");
export const FirstAdministrator = z.object({
  token: LinkToken,
  email: Email,
  name: OptionalName,
  password: Password,
});

const NewPassword = z.object({
  password: Password,
  revokeTokens: Flag.default(true).describe("Also revoke all of the account's API tokens"),
});
export const ChosenPassword = NewPassword.extend({ token: LinkToken, name: OptionalName });
export const ByEmail = z.object({ email: Email });

export const Profile = z.object({ name: OptionalName.unwrap() });
export const PasswordChange = NewPassword.extend({ currentPassword: z.string().max(1024) });

export const NewToken = z.object({ name: Name.describe("What the token is for") });
export const TokenView = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.iso.datetime(),
  lastUsedAt: z.iso.datetime().nullable(),
  etag: Etag,
});
export type TokenView = z.infer<typeof TokenView>;

export const IssuedToken = TokenView.extend({ token: z.string().describe("Shown only now") });
export type IssuedToken = z.infer<typeof IssuedToken>;
