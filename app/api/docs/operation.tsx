import { ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/code-block";
import type { Tone } from "@/components/ui/tone";
import { describeField, describeFields, type FieldDescription } from "@/lib/api/describe-fields";
import { type Content, type Operation, operationOf } from "@/lib/api/openapi";
import type { Method, Route } from "@/lib/api/route";

const TONES: Record<Method, Tone> = {
  GET: "info",
  POST: "success",
  PUT: "warning",
  PATCH: "warning",
  DELETE: "danger",
};

export function OperationDetails({ route, root }: { route: Route; root: string }): ReactNode {
  const t = useTranslations();
  const operation = operationOf(route);
  const parameters = operation.parameters.map(({ name, schema, description, required }) =>
    describeField(name, { ...schema, description }, required),
  );
  const [[status, reply] = []] = Object.entries(operation.responses);

  return (
    <details id={operation.operationId} className="group">
      <summary className="hover:bg-sunken flex list-none flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2.5 text-sm -outline-offset-2 sm:px-5">
        <ChevronRight className="text-muted size-4 group-open:rotate-90" />
        <Badge tone={TONES[route.method]} className="w-16 justify-center font-mono">
          {route.method}
        </Badge>
        <code className="min-w-0 font-medium wrap-anywhere max-sm:flex-1">{route.path}</code>
        <span className="text-muted max-sm:w-full max-sm:pl-7">{route.summary}</span>
      </summary>
      <div className="space-y-4 px-4 pt-1 pb-5 text-sm sm:px-12 [&_code]:text-[0.8125rem] [&_h3]:font-semibold [&_li]:mt-1.5 [&_li_ul]:ml-1 [&_li_ul]:border-l [&_li_ul]:pl-4 [&_small]:text-muted [&_small]:text-[0.8125rem] wrap-anywhere">
        <p>{operation.description}</p>
        <CodeBlock>{curlFor(route, operation, root)}</CodeBlock>
        {parameters.length > 0 && (
          <div>
            <h3>{t("apiDocs.parameters")}</h3>
            <Fields fields={parameters} marksRequired />
          </div>
        )}
        {operation.requestBody && (
          <Body title={t("apiDocs.body")} content={operation.requestBody.content} marksRequired />
        )}
        <Body title={t("apiDocs.reply", { status: String(status) })} content={reply?.content} />
      </div>
    </details>
  );
}

function Body({
  title,
  content = {},
  marksRequired,
}: {
  title: string;
  content?: Content;
  marksRequired?: boolean;
}): ReactNode {
  const t = useTranslations();
  const [[type, media] = []] = Object.entries(content);
  return (
    <div>
      <h3>
        {title} <small className="font-normal">{type ?? t("apiDocs.noContent")}</small>
      </h3>
      <Fields fields={describeFields(media?.schema ?? {})} marksRequired={marksRequired} />
    </div>
  );
}

function Fields({
  fields,
  marksRequired,
}: {
  fields: FieldDescription[];
  marksRequired?: boolean;
}): ReactNode {
  const t = useTranslations();
  if (fields.length === 0) return null;
  return (
    <ul>
      {fields.map(({ name, type, required, notes, fields }) => (
        <li key={name}>
          <code>{name}</code>
          <small> {marksRequired && required ? t("apiDocs.requiredType", { type }) : type} </small>
          {notes}
          <Fields fields={fields} marksRequired={marksRequired} />
        </li>
      ))}
    </ul>
  );
}

/* eslint-disable messages/no-bare-text -- a shell command */
function curlFor({ method, path, access, rawBody }: Route, { requestBody }: Operation, root: string): string {
  const body = rawBody ? "--data-binary @FILE" : "--json @body.json";
  const parts = [
    "curl",
    method !== "GET" && `-X ${method}`,
    access !== "public" && '-H "Authorization: Bearer $TOKEN"',
    requestBody && body,
    root + path.replace(/\{(\w+)\}/g, (_, name: string) => name.toUpperCase()),
  ];
  return parts.filter(Boolean).join(" ");
}
/* eslint-enable messages/no-bare-text */
