import { account } from "./account";
import { admin } from "./admin";
import { apiDocs } from "./api-docs";
import { approvals } from "./approvals";
import { common } from "./common";
import { curation } from "./curation";
import { dataset } from "./dataset";
import { datastore } from "./datastore";
import { explorer } from "./explorer";
import { format } from "./format";
import { history } from "./history";
import { jobs } from "./jobs";
import { problems } from "./problems";
import { record } from "./record";
import { repositories } from "./repositories";
import { search } from "./search";
import { shell } from "./shell";
import { signIn } from "./sign-in";
import { signedIn } from "./signed-in";
import { staff } from "./staff";
import { terms } from "./terms";

/** What the pages say, in ICU's syntax. ../../areas.ts says who is sent which area. */
export const ENGLISH_PAGES = {
  account,
  admin,
  apiDocs,
  approvals,
  common,
  curation,
  dataset,
  datastore,
  explorer,
  format,
  history,
  jobs,
  problems,
  record,
  repositories,
  search,
  shell,
  signIn,
  signedIn,
  staff,
  terms,
} as const;
