import type { Protocol } from "./site";

const AGENCY = "NORSTAT";

export const sdmx: Protocol = {
  path: "/rest",
  answer({ plan, datasets }, { pathname }) {
    if (!pathname.startsWith("/rest/dataflow")) return undefined;
    const dataflows = datasets.map(
      ({ id, title, description, translations = {}, period, issued, modified }) => {
        const notes = {
          CREATED: issued,
          UPDATE_DATA: modified,
          OBS_PERIOD_OVERALL_OLDEST: period?.[0],
          OBS_PERIOD_OVERALL_LATEST: period?.[1],
        };
        return {
          id,
          agencyID: AGENCY,
          version: "1.0",
          names: {
            en: title,
            ...Object.fromEntries(
              Object.entries(translations).map(([language, texts]) => [language, texts.title]),
            ),
          },
          descriptions: { en: description },
          annotations: Object.entries(notes).map(([type, value]) => ({ type, title: value })),
        };
      },
    );
    return {
      data: {
        dataflows,
        agencySchemes: [{ id: "AGENCIES", agencies: [{ id: AGENCY, name: plan.organisation }] }],
      },
    };
  },
};
