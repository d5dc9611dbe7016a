export const install = {
  needsSecret:
    "With DATABASE_URL and HARVEST_STORAGE_URL, nodes share no folder, so set HARVEST_SECRET to the same 32 or more characters on each. An install that is already in use has its secret in the file `secret` of its data folder or backup.",
  otherSecret:
    "HARVEST_SECRET is not this install's secret, so give it the value that the other nodes have. To change the secret, stop them all and run `harvest-manager claim-folder` with the new one; saved credentials must then be entered again.",
  secretChanged: "The install's secret has changed, so saved credentials must be entered again.",
  dataFolder: "its data folder",
  otherStore:
    "This install keeps its files in {from}, not in {to}, so put HARVEST_STORAGE_URL back as it was. To move them, make a backup with the old setting and restore it with the new one, or copy tables/ and uploads/ there and run `harvest-manager claim-folder`.",
  notAPair:
    "{store, select, folder {The data folder} other {The bucket}} {address} and {database, select, sqlite {{store, select, folder {its} other {the}} SQLite database} other {the database that DATABASE_URL names}} do not belong together: {reason}. Check DATABASE_URL and {store, select, folder {HARVEST_DATA_DIR; a new install needs an empty folder} other {HARVEST_STORAGE_URL; a new install needs an empty prefix}} of its own. If both are right, restore a backup with --overwrite, or run `harvest-manager claim-folder`.",
  mismatch: {
    cutOff: "a restore into the database was cut off before its files were in place",
    otherId: "the {store, select, folder {folder} other {prefix}} carries the id of another install",
    noId: "{store, select, folder {the folder carries no install id, so it may be new or not mounted} other {the prefix carries no install id, so it may have been emptied, or be on another server}}",
    unknownFiles:
      "the {store, select, folder {folder} other {prefix}} holds {count, plural, one {# table or upload} other {# tables and uploads}} that the database does not know",
    otherSqlite: "the folder holds the SQLite database of another install",
    usedFolder: "the folder has been used, and the database is empty",
    noFiles:
      "the database names {count, plural, one {# table or upload} other {# tables and uploads}}, and the {store, select, folder {folder} other {prefix}} has none",
    noSecret:
      "{store, select, folder {the folder lacks} other {HARVEST_SECRET is not}} the secret that opens the database's saved credentials",
    justClaimed: "another database has just claimed the {store, select, folder {folder} other {prefix}}",
  },
  claim: {
    unknownFiles:
      "The {store, select, folder {data folder} other {bucket}} holds {count, plural, one {# table or upload} other {# tables and uploads}} that this database does not know, such as {example}. A worker would delete them, so check DATABASE_URL, or add --delete-unknown.",
    done: "Paired the database with its {store, select, folder {data folder} other {bucket}}",
  },
  backup: {
    interrupted:
      "The {task, select, backup {backup} other {restore}} was interrupted, and has changed nothing.",
    fileDeleted: "The file {key} was deleted while the backup stood still, so make it again.",
  },
  restore: {
    otherSecret: "HARVEST_SECRET differs from the backup's secret, so unset it or give it that value.",
    needsSecret: "HARVEST_SECRET must be the backup's secret, which `tar -xzOf {file} secret` prints.",
    workerRuns: "A worker is running on this install, so stop the portal and its workers first.",
    holdsData: "This install already holds data, so add --overwrite to replace it with the backup.",
    othersStore:
      "{store, select, folder {The data folder} other {The bucket}} {address} belongs to another database. To try a backup, set {store, select, folder {HARVEST_DATA_DIR to an empty folder} other {HARVEST_STORAGE_URL to an empty prefix}}. To replace that install, add --overwrite: its tables and uploads are then deleted, and its database is refused from then on.",
    damaged: "{file} is missing, damaged or not a backup ({cause}).",
    newer: "This backup was written by a newer release of Harvest Manager, so upgrade first.",
    unknownTable: "The backup has a table that this release cannot load: {name}.",
    rowsMissing: "The backup is damaged: {name} has {loaded} of its {rows} rows.",
    unfinished:
      "The database is restored, but not all of its files. {cause} The next command or start on this machine finishes the restore.",
  },
} as const;
