import type { InvitationState, UserStatus, UserView } from "./account";

/** A user's status, in which "invited" is told apart by how the invitation stands. */
export type Standing = Exclude<UserStatus, "invited"> | InvitationState;

export function standingOf({ status, invitation }: Pick<UserView, "status" | "invitation">): Standing {
  return status === "invited" ? (invitation?.state ?? "expired") : status;
}
