import type { Command } from "commander";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { type OutputOptions, subcommand, withDatabase } from "../command";
import { printList, printOne } from "../output";

async function tokenUseCases() {
  return {
    ...(await import("@/lib/model/account/account")),
    ...(await import("@/lib/accounts/users")),
    ...(await import("@/lib/accounts/tokens")),
  };
}

export function addTokenCommands(program: Command): void {
  const token = program.command("token").description("create, list and revoke API tokens");

  subcommand(token, "create <email>", "create an API token that acts as this user; it is shown only once")
    .option("--name <name>", "what the token is for", "Command line")
    .action(
      withDatabase(async (email: string, options: OutputOptions) => {
        const { createToken, NewToken, userIdByEmail } = await tokenUseCases();
        const issued = await createToken(COMMAND_LINE, {
          ...NewToken.parse(options),
          userId: await userIdByEmail(email),
        });
        await printOne(options, issued, issued.token);
      }),
    );

  subcommand(token, "list <email>", "list a user's API tokens").action(
    withDatabase(async (email: string, options: OutputOptions) => {
      const { listTokens, userIdByEmail } = await tokenUseCases();
      await printList(options, (await listTokens(COMMAND_LINE, { id: await userIdByEmail(email) })).items, {
        Id: ({ id }) => id,
        Name: ({ name }) => name,
        Created: ({ createdAt }) => createdAt,
        "Last used": ({ lastUsedAt }) => lastUsedAt ?? "never",
      });
    }),
  );

  subcommand(token, "revoke <id>", "revoke an API token").action(
    withDatabase(async (id: string, options: OutputOptions) => {
      const { revokeToken } = await tokenUseCases();
      await revokeToken(COMMAND_LINE, { id });
      await printOne(options, { id, revoked: true }, "The token is revoked.");
    }),
  );
}
