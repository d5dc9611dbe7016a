export const storage = {
  down: "The file store does not answer ({cause}).",
  cutShort: "The file store broke off in the middle of a file.",
  refused:
    "The file store refused a request ({cause}). An administrator should check HARVEST_STORAGE_URL and the AWS_* variables.",
  noKeys:
    "The portal has no keys for its file store. An administrator should set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.",
  noRegion: "The portal has no region for its file store. An administrator should set AWS_REGION.",
  missing: "The file is missing from the portal's store.",
  givenUp: "The file was deleted while it was being stored.",
  displaced:
    "The install's files were restored, moved, claimed by another database or unmounted since this process started, so it must be started again.",
} as const;
