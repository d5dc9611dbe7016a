import { text } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { type OutputOptions, subcommand, withDatabase } from "../command";
import { printOne } from "../output";

export function addAccountCommands(program: Command): void {
  subcommand(program.command("user"), "add <email>", "add a user")
    .addOption(new Option("--role <role>").choices(["admin", "publisher"]).makeOptionMandatory())
    .option("--organisation <name>")
    .requiredOption("--password-stdin")
    .action(
      withDatabase(async (email: string, options: OutputOptions) => {
        const { NewUser, Password } = await import("@/lib/model/accounts");
        const { COMMAND_LINE } = await import("@/lib/model/actor");
        const { addUser } = await import("@/lib/accounts/add-user");
        const password = (await text(process.stdin)).replace(/\r?\n$/, "");
        const user = await addUser(
          COMMAND_LINE,
          NewUser.extend({ password: Password }).parse({ ...options, email, password }),
        );
        await printOne(options, user, `Added ${user.email}.`);
      }),
    );
  subcommand(program.command("token"), "create <email>", "create an API token").action(
    withDatabase(async (email: string, options: OutputOptions) => {
      const { COMMAND_LINE } = await import("@/lib/model/actor");
      const { userIdByEmail } = await import("@/lib/accounts/users");
      const { createToken } = await import("@/lib/accounts/tokens");
      const issued = await createToken(COMMAND_LINE, {
        userId: await userIdByEmail(email),
        name: "Command line",
      });
      await printOne(options, issued, issued.token);
    }),
  );
}
