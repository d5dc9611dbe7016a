import { accounts } from "./accounts";
import { api } from "./api";
import { audit } from "./audit";
import { catalog } from "./catalog";
import { datastore } from "./datastore";
import { db } from "./db";
import { feeds } from "./feeds";
import { harvest } from "./harvest";
import { harvesters } from "./harvesters";
import { history } from "./history";
import { http } from "./http";
import { install } from "./install";
import { jobs } from "./jobs";
import { labels } from "./labels";
import { model } from "./model";
import { notifications } from "./notifications";
import { queries } from "./queries";
import { repositories } from "./repositories";
import { review } from "./review";
import { settings } from "./settings";
import { shares } from "./shares";
import { site } from "./site";
import { storage } from "./storage";
import { tasks } from "./tasks";
import { xml } from "./xml";

/** What the server says, in ICU's syntax. A code that has been stored must stay, with its parameters. */
export const ENGLISH = {
  verbatim: "{text}",
  sentences: "{first} {second}",
  accounts,
  api,
  audit,
  catalog,
  datastore,
  db,
  feeds,
  harvest,
  harvesters,
  history,
  http,
  install,
  jobs,
  labels,
  model,
  notifications,
  queries,
  repositories,
  review,
  settings,
  shares,
  site,
  storage,
  tasks,
  xml,
} as const;
