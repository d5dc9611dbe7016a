import { catalogPage } from "@/lib/feeds/dcat/catalog";

export const GET = (request: Request): Promise<Response> => catalogPage(request, "rdf");
