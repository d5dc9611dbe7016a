import { dispatchDkan } from "@/lib/api/dkan/dispatch";

export const dynamic = "force-dynamic";

export {
  dispatchDkan as DELETE,
  dispatchDkan as GET,
  dispatchDkan as HEAD,
  dispatchDkan as OPTIONS,
  dispatchDkan as POST,
};
