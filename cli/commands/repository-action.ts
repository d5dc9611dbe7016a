import { withDatabase } from "../command";

/** As `withDatabase`. A terminal has no link to offer, so "already registered" names the repository's id. */
export function repositoryAction<Arguments extends unknown[]>(
  action: (...parameters: Arguments) => Promise<void>,
): (...parameters: Arguments) => Promise<void> {
  return withDatabase(async (...parameters: Arguments) => {
    try {
      await action(...parameters);
    } catch (error) {
      const { AlreadyRegistered } = await import("@/lib/model/repository/already-registered");
      if (!(error instanceof AlreadyRegistered)) throw error;
      throw new Error(`${error.message.slice(0, -1)} (${error.existing.id}).`, { cause: error });
    }
  });
}
