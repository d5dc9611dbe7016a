import { EU_AUTHORITY, type Find, finder, rowsOf, type Term } from "./terms";

// From the Publications Office of the EU (CC BY 4.0). The second cell is the name in ADMS, which DCAT-AP 2 used.

const STATUSES = `
  COMPLETED|Completed|Completed|vollständig|complété|completo|completato|voltooid
  DEPRECATED|Deprecated|Deprecated|veraltet|déconseillé|desaconsejado|sconsigliato|verouderd
  DEVELOP|UnderDevelopment|Under development|im Aufbau|en cours d’élaboration|en fase de elaboración|in corso di sviluppo|in ontwikkeling
  WITHDRAWN|Withdrawn|Withdrawn|eingestellt|retiré|retirado|ritirato|ingetrokken`;

export const findDistributionStatus: Find<Term> = finder(() =>
  rowsOf(STATUSES).map(([code = "", adms, label = "", ...others]) => [
    { uri: `${EU_AUTHORITY}/distribution-status/${code}`, code, label },
    `http://purl.org/adms/status/${adms}`,
    ...others,
  ]),
);
