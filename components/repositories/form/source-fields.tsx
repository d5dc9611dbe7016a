import { Radar } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CheckboxField, Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { api, fieldError } from "@/lib/client/api";
import { explain } from "@/lib/client/problems";
import { useAction } from "@/lib/client/use-action";
import type { CandidateView, Detection, ProtocolView } from "@/lib/model/repository/discovery";
import { carrySecrets } from "./carry-secrets";
import { ProtocolField } from "./protocol-field";
import type { FormPartProps, FormValues } from "./values";

interface SourceFieldsProps extends FormPartProps {
  protocols: ProtocolView[];
  /** Only a new repository may leave its protocol to be detected when it is saved. */
  isNew: boolean;
  /** Replaces the address, protocol and options together. */
  onSuggest: (source: Pick<FormValues, "url" | "protocol" | "options"> & { title?: string }) => void;
}

export function SourceFields({
  values,
  onChange,
  onSuggest,
  error,
  protocols,
  isNew,
}: SourceFieldsProps): ReactNode {
  const t = useTranslations();
  const protocol = protocols.find(({ id }) => id === values.protocol);
  const detect = useAction(
    (url: string) => api.post<Detection>("/discovery/detect", { url, credentials: values.credentials }),
    {
      onSuccess: (found, pasted) => found.candidates[0] && choose(found.candidates[0], found, pasted),
    },
  );

  function choose(candidate: CandidateView, found: Detection, pasted: string): void {
    onSuggest({ ...candidate, url: carrySecrets(pasted, found.url, candidate.url) });
  }

  return (
    <>
      <Field
        label={t("staff.url")}
        error={fieldError(error, "url") ?? (detect.error ? explain(t, detect.error) : undefined)}
        hint={
          protocol?.exampleUrl
            ? t("repositories.form.urlExample", { exampleUrl: protocol.exampleUrl })
            : t("repositories.form.urlHint")
        }
      >
        {(control) => (
          <div className="flex gap-2">
            <input
              {...control}
              className="control"
              inputMode="url"
              autoCapitalize="none"
              autoComplete="off"
              spellCheck={false}
              required
              // What is found replaces the address.
              readOnly={detect.isPending}
              value={values.url}
              onChange={({ target }) => {
                detect.reset();
                onChange({ url: target.value });
              }}
              onKeyDown={(event) => {
                if (event.key !== "Enter" || values.protocol) return;
                event.preventDefault();
                detect.mutate(values.url);
              }}
            />
            <Button
              busy={detect.isPending}
              disabled={!values.url.trim()}
              onClick={() => detect.mutate(values.url)}
            >
              <Radar /> {t("repositories.form.detect")}
            </Button>
          </div>
        )}
      </Field>

      {detect.data?.problem && <Notice tone="warning">{detect.data.problem}</Notice>}
      {detect.isSuccess && detect.data.candidates.length > 0 && (
        <div
          role="radiogroup"
          aria-label={t("repositories.form.candidates")}
          className="bg-accent-soft space-y-3 rounded-lg px-4 py-3"
        >
          <p role="status" className="text-accent text-sm font-semibold">
            {t("repositories.form.candidates")}
          </p>
          {detect.data.candidates.map((candidate) => (
            <CheckboxField
              key={candidate.protocol + candidate.url}
              type="radio"
              name="candidate"
              label={[candidate.protocolTitle, candidate.title].filter(Boolean).join(": ")}
              hint={[candidate.url, candidate.note].filter(Boolean).join(" · ")}
              checked={
                values.protocol === candidate.protocol &&
                values.url === carrySecrets(detect.variables, detect.data.url, candidate.url)
              }
              onChange={() => choose(candidate, detect.data, detect.variables)}
            />
          ))}
        </div>
      )}

      <ProtocolField
        protocols={protocols}
        value={values.protocol}
        mayDetect={isNew}
        error={fieldError(error, "protocol")}
        onChange={(chosen) => onSuggest({ url: values.url, protocol: chosen, options: {} })}
      />
    </>
  );
}
