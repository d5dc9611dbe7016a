import { z } from "zod";
import { listProtocols } from "@/lib/harvest/discovery/list-protocols";
import { previewSource } from "@/lib/harvest/discovery/preview-source";
import {
  DetectInput,
  Detection,
  Preview,
  PreviewInput,
  ProtocolList,
} from "@/lib/model/repository/discovery";
import { detectProtocol } from "@/lib/repositories/detection/detect-protocol";
import { route, type Route } from "../route";

export const discoveryRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/protocols",
      summary: "List the protocols and their options",
      access: "source.inspect",
      input: z.object({}),
      output: ProtocolList,
    },
    listProtocols,
  ),
  route(
    {
      method: "POST",
      path: "/discovery/detect",
      summary: "Find the protocol and endpoint behind a URL",
      access: "source.inspect",
      input: DetectInput,
      output: Detection,
    },
    detectProtocol,
  ),
  route(
    {
      method: "POST",
      path: "/discovery/preview",
      summary: "Show a source's first datasets without saving anything",
      access: "source.inspect",
      input: PreviewInput,
      output: Preview,
    },
    previewSource,
  ),
];
