import { text } from "node:stream/consumers";
import { type Command, Option } from "commander";
import type { IssuedLink, UserChanges, UserView } from "@/lib/model/account/account";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { GRANTS } from "@/lib/model/account/permissions";
import { plural } from "@/lib/model/job/count-words";
import { type OutputOptions, subcommand, withDatabase } from "../command";
import { printList, printOne, tell } from "../output";

async function userUseCases() {
  return {
    ...(await import("@/lib/model/account/account")),
    ...(await import("@/lib/accounts/add-user")),
    ...(await import("@/lib/accounts/send-link")),
    ...(await import("@/lib/accounts/tokens")),
    ...(await import("@/lib/accounts/update-user")),
    ...(await import("@/lib/accounts/users")),
  };
}

const roleOption = (): Option => new Option("--role <role>", "what they may do").choices(Object.keys(GRANTS));

function withNewUserOptions(command: Command): Command {
  return command
    .addOption(roleOption().makeOptionMandatory())
    .option("--name <name>", "the person's name")
    .option("--organisation <name>", "created if it is new; without one, a publisher gets their own");
}

export function addUserCommands(program: Command): void {
  const user = program.command("user").description("add, invite, change and disable users");

  withNewUserOptions(subcommand(user, "add <email>", "add a user with a password"))
    .requiredOption("--password-stdin", "read the password from standard input")
    .action(
      withDatabase(async (email: string, options: OutputOptions) => {
        const { addUser, NewUser, Password } = await userUseCases();
        const fields = { ...options, email, password: await readPassword() };
        const added = await addUser(COMMAND_LINE, NewUser.extend({ password: Password }).parse(fields));
        await printOne(options, added, `Added ${added.email}.`);
      }),
    );

  withNewUserOptions(
    subcommand(user, "invite <email>", "add a user who chooses a password through a link"),
  ).action(
    withDatabase(async (email: string, options: OutputOptions) => {
      const { inviteUser, NewUser } = await userUseCases();
      await printLink(options, await inviteUser(COMMAND_LINE, NewUser.parse({ ...options, email })));
    }),
  );

  subcommand(user, "list", "list all users").action(
    withDatabase(async (options: OutputOptions) => {
      const { listUsers } = await userUseCases();
      await printList(options, (await listUsers(COMMAND_LINE, { limit: Infinity, offset: 0 })).items, {
        Email: ({ email }) => email,
        Name: ({ name }) => name,
        Role: ({ role }) => role,
        Status: statusInWords,
        Organisations: ({ organisations }) => organisations.map(({ name }) => name).join(", "),
      });
    }),
  );

  subcommand(user, "edit <email>", "change a user's role, name or organisations")
    .addOption(roleOption())
    .option("--name <name>", "the person's name")
    .option("--organisation <names...>", "all of their organisations, each created if it is new")
    .action(
      withDatabase(async (email: string, options: OutputOptions & { organisation?: string[] }) => {
        const { findOrCreateOrganisation } = await import("@/lib/accounts/organisations");
        // A mistyped address must not leave new organisations behind.
        await (await userUseCases()).userIdByEmail(email);
        const named = options.organisation?.map(async (name) => (await findOrCreateOrganisation(name)).id);
        await change(email, options, { ...options, organisationIds: named && (await Promise.all(named)) });
      }),
    );

  subcommand(user, "disable <email>", "sign a user out and stop their tokens").action(
    withDatabase((email: string, options: OutputOptions) => change(email, options, { disabled: true })),
  );

  subcommand(user, "enable <email>", "let a disabled user back in").action(
    withDatabase((email: string, options: OutputOptions) => change(email, options, { disabled: false })),
  );

  subcommand(user, "reset <email>", "print a link with which a user chooses a new password").action(
    withDatabase(async (email: string, options: OutputOptions) => {
      const { listTokens, resetUser, userIdByEmail } = await userUseCases();
      const id = await userIdByEmail(email);
      const link = await resetUser(COMMAND_LINE, { id });
      const names = (await listTokens(COMMAND_LINE, { id })).items.map(({ name }) => `“${name}”`);
      if (names.length > 0) {
        const tokens = `${plural(names.length, "API token")} (${names.join(", ")})`;
        tell(`Choosing a password with this link revokes ${tokens}, unless they untick that.`);
      }
      await printLink(options, link);
    }),
  );

  subcommand(user, "delete <email>", "delete a user; their organisations keep the repositories").action(
    withDatabase(async (email: string, options: OutputOptions) => {
      const { deleteUser, userIdByEmail } = await userUseCases();
      const id = await userIdByEmail(email);
      await deleteUser(COMMAND_LINE, { id });
      await printOne(options, { id, deleted: true }, `Deleted ${email}.`);
    }),
  );
}

async function change(
  email: string,
  options: OutputOptions,
  changes: Omit<UserChanges, "id">,
): Promise<void> {
  const { updateUser, UserChanges, userIdByEmail } = await userUseCases();
  const user = await updateUser(
    COMMAND_LINE,
    UserChanges.parse({ ...changes, id: await userIdByEmail(email) }),
  );
  await printOne(options, user, `${user.email}: ${user.role ?? "no role"}, ${statusInWords(user)}.`);
}

function statusInWords({ status, invitation }: UserView): string {
  return invitation && invitation.state !== "open" ? `invitation ${invitation.state}` : status;
}

/** No password field can hold a line break, so one in the input is never part of the password. */
async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) tell("Type the password, then Enter and Ctrl-D.");
  return (await text(process.stdin)).split(/\r?\n/)[0] ?? "";
}

async function printLink(options: OutputOptions, link: IssuedLink): Promise<void> {
  tell(`This link works once, until ${link.expiresAt}.${link.mailed ? " A worker will also mail it." : ""}`);
  await printOne(options, link, link.url);
}
