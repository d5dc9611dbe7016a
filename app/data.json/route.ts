export { dataJson as GET } from "@/lib/feeds/dcat/data-json";
