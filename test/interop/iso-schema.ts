import { execFileSync } from "node:child_process";

/** Debian's pycsw ships the schemas of CSW's ISO profile. */
const SCHEMAS = "/usr/lib/python3/dist-packages/pycsw/plugins/profiles/apiso/schemas/ogc/iso/19139/20060504";

const VALIDATE = `
import json, sys
from lxml import etree
imports = "".join(
    f'<import namespace="http://www.isotc211.org/2005/{name}" schemaLocation="${SCHEMAS}/{name}/{name}.xsd"/>'
    for name in ("gmd", "gmx", "srv"))
schema = etree.XMLSchema(etree.XML(f'<schema xmlns="http://www.w3.org/2001/XMLSchema">{imports}</schema>'))
def faults(record):
    try:
        schema.validate(etree.XML(record))
    except etree.XMLSyntaxError as error:
        return ["Not well formed: " + str(error)]
    return [fault.message for fault in schema.error_log]
json.dump([faults(record) for record in json.load(sys.stdin.buffer)], sys.stdout)`;

/** For each record, what libxml2 finds wrong with it under ISO 19139's schemas. */
export function schemaFaults(records: string[]): string[][] {
  const options = { input: JSON.stringify(records), encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  return JSON.parse(execFileSync("/usr/bin/python3", ["-c", VALIDATE], options));
}
