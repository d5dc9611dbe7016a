import { account } from "./pages/account";
import { admin } from "./pages/admin";
import { signedIn } from "./pages/signed-in";
import { staff } from "./pages/staff";
import { terms } from "./pages/terms";

/** The server calls these what the pages call them. */
export const labels = {
  channels: account.preferences.channels,
  fields: terms.fields,
  frequencies: staff.frequencies,
  notificationKinds: staff.notificationKinds,
  reviewPolicies: staff.reviewPolicies,
  roles: signedIn.roles,
  standings: admin.standings,
} as const;
