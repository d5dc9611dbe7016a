import { z } from "zod";
import { Role } from "./actor";
import { MIN_PASSWORD_LENGTH } from "./password-rules";
import { ById, Id, Paging } from "./paging";

export const Email = z
  .string("Enter an email address.")
  .trim()
  .toLowerCase()
  .max(254)
  .regex(z.regexes.html5Email, "Enter an email address such as name@example.org.");

export const Password = z
  .string("Enter a password.")
  .min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(1024, "Use at most 1,024 characters.");

const Name = z.string("Enter a name.").trim().min(1, "Enter a name.").max(200, "Use at most 200 characters.");
const OptionalName = z.string().trim().max(200, "Use at most 200 characters.").optional();
const Search = z.string().max(200).optional().describe("Text to look for, in any letter case");

export const OrganisationName = z.object({ name: Name });
export const RenameOrganisation = ById.extend(OrganisationName.shape);
export const OrganisationQuery = Paging.extend({
  q: Search,
  limit: Paging.shape.limit.unwrap().default(1000),
});

export const OrganisationRef = z.object({ id: z.string(), name: z.string() });
export type OrganisationRef = z.infer<typeof OrganisationRef>;

export const OrganisationView = OrganisationRef.extend({ members: z.number(), repositories: z.number() });
export type OrganisationView = z.infer<typeof OrganisationView>;

export const UserStatus = z.enum(["active", "invited", "waiting", "disabled"]);
export type UserStatus = z.infer<typeof UserStatus>;

export const UserView = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string().nullable(),
  role: Role.nullable(),
  status: UserStatus.describe("`waiting` signed in through the identity provider and has no role yet"),
  hasPassword: z.boolean(),
  organisations: z.array(OrganisationRef),
  createdAt: z.iso.datetime(),
  lastSignInAt: z.iso.datetime().nullable(),
});
export type UserView = z.infer<typeof UserView>;

export const UserQuery = Paging.extend({ q: Search, organisationId: Id.optional() });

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
export const ChosenPassword = z.object({ token: LinkToken, name: OptionalName, password: Password });
export const ByEmail = z.object({ email: Email });

export const Profile = z.object({ name: OptionalName.unwrap() });
export const PasswordChange = z.object({ currentPassword: z.string().max(1024), password: Password });

export const NewToken = z.object({ name: Name.describe("What the token is for") });
export const TokenView = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.iso.datetime(),
  lastUsedAt: z.iso.datetime().nullable(),
});
export type TokenView = z.infer<typeof TokenView>;

export const IssuedToken = TokenView.extend({ token: z.string().describe("Shown only now") });
export type IssuedToken = z.infer<typeof IssuedToken>;
