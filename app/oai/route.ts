import { problemFor } from "@/lib/api/problem";
import { readBytes } from "@/lib/api/read-body";
import { answerOai } from "@/lib/feeds/oai/respond";

const MAX_FORM_BYTES = 8192;

export function GET(request: Request): Promise<Response> {
  return answerOai(new URL(request.url).searchParams);
}

export function POST(request: Request): Promise<Response> {
  return readBytes(request, MAX_FORM_BYTES).then(
    (form) => answerOai(new URLSearchParams(form.toString())),
    problemFor,
  );
}
