import { useMessages, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { CheckboxField, Field } from "@/components/ui/field";
import { SearchBox } from "@/components/ui/search-box";
import type { ProtocolView } from "@/lib/model/repository/discovery";
import { matchingProtocols } from "./matching-protocols";

interface ProtocolFieldProps {
  protocols: ProtocolView[];
  value: string;
  /** Offers to leave the choice to detection. */
  mayDetect: boolean;
  error: string | undefined;
  onChange: (protocol: string) => void;
}

/** Publishers know their product, not its protocol, so the list can be searched by either. */
export function ProtocolField({
  protocols,
  value,
  mayDetect,
  error,
  onChange,
}: ProtocolFieldProps): ReactNode {
  const t = useTranslations();
  const [sought, setSought] = useState("");
  const chosen = protocols.find(({ id }) => id === value);
  const matches = matchingProtocols(protocols, sought);

  return (
    <Field label={t("common.protocol")} hint={sought.trim() ? undefined : chosen?.description} error={error}>
      {(control) => (
        <div className="grid gap-2 sm:grid-cols-2">
          <select
            {...control}
            className="control"
            value={value}
            onChange={({ target }) => onChange(target.value)}
          >
            {mayDetect && <option value="">{t("repositories.form.detectProtocol")}</option>}
            <ProtocolOptions protocols={protocols} />
            {value && !chosen && <option>{value}</option>}
          </select>
          {/* Enter here must not send the form. */}
          <div onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}>
            <SearchBox label={t("repositories.form.findProduct")} value={sought} onChange={setSought} />
          </div>
          <div aria-live="polite" className="empty:hidden sm:col-span-2">
            {sought.trim() && matches.length === 0 && (
              <p className="text-muted text-sm wrap-anywhere">
                {t("repositories.form.noProduct", { sought })}
              </p>
            )}
            {matches.length > 0 && (
              <div
                role="radiogroup"
                aria-label={t("repositories.form.products")}
                className="bg-accent-soft space-y-3 rounded-lg px-4 py-3"
              >
                {matches.map(({ id, title, knownAs, description }) => (
                  <CheckboxField
                    key={id}
                    type="radio"
                    name="product"
                    label={title}
                    hint={knownAs?.join(", ") || description}
                    checked={id === value}
                    onChange={() => onChange(id)}
                  />
                ))}
              </div>
            )}
          </div>
        </div>
      )}
    </Field>
  );
}

/** A select's options, under the kind of site that speaks each. */
export function ProtocolOptions({ protocols }: { protocols: ProtocolView[] }): ReactNode {
  const messages = useMessages();
  return Object.entries(messages.repositories.form.protocolGroups).map(([name, label]) => {
    const members = protocols.filter(({ group = "other" }) => group === name);
    return (
      members.length > 0 && (
        <optgroup key={label} label={label}>
          {members.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </optgroup>
      )
    );
  });
}
