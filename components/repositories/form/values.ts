import type { Credentials } from "@/lib/model/repository/credentials";
import type { RepositorySettings, RepositoryView } from "@/lib/model/repository/repository";

export interface FormValues extends Omit<RepositorySettings, "paused"> {
  organisationId: string;
  /** Undefined keeps what is saved, and null means none. */
  credentials: Credentials | null | undefined;
}

export interface FormPartProps {
  values: FormValues;
  onChange: (changes: Partial<FormValues>) => void;
  /** The API's last refusal, whose messages go beside their fields. */
  error: unknown;
}

export function valuesOf(repository: Partial<RepositoryView> = {}): FormValues {
  const {
    url = "",
    protocol = "",
    name = "",
    frequency = "daily",
    options = {},
    organisationId = "",
  } = repository;
  const {
    delayMs = 0,
    userAgent = null,
    importTables = true,
    review = "all",
    lockedFields = [],
  } = repository;
  return {
    url,
    protocol,
    name,
    frequency,
    options,
    organisationId,
    delayMs,
    userAgent,
    importTables,
    review,
    lockedFields,
    credentials: undefined,
  };
}

/** Blank fields are left out, so that the API fills them in. */
export function bodyOf({ review, lockedFields, ...values }: FormValues, setsPolicy: boolean): object {
  return {
    ...values,
    ...(setsPolicy && { review, lockedFields }),
    name: values.name.trim() || undefined,
    protocol: values.protocol || undefined,
    organisationId: values.organisationId || undefined,
  };
}
