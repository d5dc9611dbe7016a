import { EU_AUTHORITY, type Find, finder, rowsOf, type Term } from "./terms";

// Data themes are from the Publications Office of the EU, and the other two lists from the INSPIRE registry
// (both CC BY 4.0). The data themes of INSPIRE's are SEMIC's alignment; those of ISO's are our own.

const DATA_THEMES = `
  AGRI|Agriculture, fisheries, forestry and food|Landwirtschaft, Fischerei, Forstwirtschaft und Nahrungsmittel|Agriculture, pêche, sylviculture et alimentation|Agricultura, pesca, silvicultura y alimentación|Agricoltura, pesca, silvicoltura e prodotti alimentari|Landbouw, visserij, bosbouw en voeding|Rolnictwo, rybołówstwo, leśnictwo i żywność|Agricultura, pesca, silvicultura e alimentação
  ECON|Economy and finance|Wirtschaft und Finanzen|Économie et finances|Economía y finanzas|Economia e finanze|Economie en financiën|Gospodarka i finanse|Economia e finanças
  EDUC|Education, culture and sport|Bildung, Kultur und Sport|Éducation, culture et sport|Educación, cultura y deportes|Istruzione, cultura e sport|Onderwijs, cultuur en sport|Edukacja, kultura i sport|Educação, cultura e desporto
  ENER|Energy|Energie|Énergie|Energía|Energia
  ENVI|Environment|Umwelt|Environnement|Medio ambiente|Ambiente|Milieu|Środowisko
  GOVE|Government and public sector|Regierung und öffentlicher Sektor|Gouvernement et secteur public|Gobierno y sector público|Governo e settore pubblico|Overheid en publieke sector|Rząd i sektor publiczny|Governo e setor público
  HEAL|Health|Gesundheit|Santé|Salud|Salute|Gezondheid|Zdrowie|Saúde
  INTR|International issues|Internationale Themen|Questions internationales|Asuntos internacionales|Tematiche internazionali|Internationale vraagstukken|Kwestie międzynarodowe|Questões internacionais
  JUST|Justice, legal system and public safety|Justiz, Rechtssystem und öffentliche Sicherheit|Justice, système juridique et sécurité publique|Justicia, sistema judicial y seguridad pública|Giustizia, sistema giuridico e sicurezza pubblica|Justitie, rechtsstelsel en openbare veiligheid|Sprawiedliwość, ustrój sądów i bezpieczeństwo publiczne|Justiça, sistema judiciário e segurança pública
  REGI|Regions and cities|Regionen und Städte|Régions et villes|Regiones y ciudades|Regioni e città|Regio's en steden|Regiony i miasta|Regiões e cidades
  SOCI|Population and society|Bevölkerung und Gesellschaft|Population et société|Población y sociedad|Popolazione e società|Bevolking en samenleving|Ludność i społeczeństwo|População e sociedade
  TECH|Science and technology|Wissenschaft und Technologie|Science et technologie|Ciencia y tecnología|Scienza e tecnologia|Wetenschap en technologie|Nauka i technologia|Ciência e tecnologia
  TRAN|Transport|Verkehr|Transports|Transporte|Trasporti|Vervoer|Transportes`;

const TOPIC_CATEGORIES = `
  biota|ENVI|Biota|Biologie|Biote
  boundaries|GOVE|Boundaries|Grenzen|Limites
  climatologyMeteorologyAtmosphere|ENVI|Climatology / Meteorology / Atmosphere|Klimatologie/Meteorologie/Atmosphäre|Climatologie/Météorologie/Atmosphère|Klimatologie/meteorologie/atmosfeer
  economy|ECON|Economy|Wirtschaft|Économie|Economie
  elevation|REGI|Elevation|Höhenangaben|Altitude|Hoogte
  environment|ENVI|Environment|Umwelt|Environnement|Milieu
  farming|AGRI|Farming|Landwirtschaft|Agriculture|Landbouw en veeteelt
  geoscientificInformation|ENVI TECH|Geoscientific Information|Geowissenschaften|Informations géoscientifiques|Geowetenschappelijke informatie
  health|HEAL|Health|Gesundheitswesen|Santé|Gezondheid
  imageryBaseMapsEarthCover|REGI|Imagery / Base Maps / Earth Cover|Bilddaten/Basiskarten/Landbedeckung|Imagerie/Cartes de base/Occupation des terres|Beelden/Basiskaarten/grondgebruik
  inlandWaters|ENVI|Inland Waters|Binnengewässer|Eaux intérieures|Binnenwateren
  intelligenceMilitary|JUST|Intelligence / Military|Aufklärung/Militär|Renseignement/Secteur militaire|Inlichtingen/militaire gegevens
  location|REGI|Location|Ortsangaben|Localisation|Locatie
  oceans|ENVI|Oceans|Meere|Océans|Oceanen
  planningCadastre|REGI|Planning / Cadastre|Planungsunterlagen/Kataster|Planification/Cadastre|Planning/kadaster
  society|SOCI|Society|Gesellschaft|Société|Maatschappij
  structure|REGI|Structure|Bauwerke|Structuur
  transportation|TRAN|Transportation|Verkehrswesen|Transport|Vervoer
  utilitiesCommunication|GOVE|Utilities / Communication|Ver- und Entsorgung/Nachrichtenwesen|Services d’utilité publique/Communication|Nutsdiensten/communicatie`;

const INSPIRE_THEMES = `
  ac|ENVI|Atmospheric conditions|Atmosphärische Bedingungen|Conditions atmosphériques|Condiciones atmosféricas
  ad|REGI|Addresses|Adressen|Adresses|Direcciones
  af|AGRI|Agricultural and aquaculture facilities|Landwirtschaftliche Anlagen und Aquakulturanlagen|Installations agricoles et aquacoles|Instalaciones agrícolas y de acuicultura
  am|ENVI|Area management/restriction/regulation zones and reporting units|Bewirtschaftungsgebiete/Schutzgebiete/geregelte Gebiete und Berichterstattungseinheiten|Zones de gestion, de restriction ou de réglementation et unités de déclaration|Zonas sujetas a ordenación, a restricciones o reglamentaciones y unidades de notificación
  au|GOVE|Administrative units|Verwaltungseinheiten|Unités administratives|Unidades administrativas
  br|ENVI|Bio-geographical regions|Biogeografische Regionen|Régions biogéographiques|Regiones biogeográficas
  bu|REGI|Buildings|Gebäude|Bâtiments|Edificios
  cp|REGI ECON|Cadastral parcels|Flurstücke/Grundstücke (Katasterparzellen)|Parcelles cadastrales|Parcelas catastrales
  ef|ENVI|Environmental monitoring facilities|Umweltüberwachung|Installations de suivi environnemental|Instalaciones de observación del medio ambiente
  el|REGI|Elevation|Höhe|Altitude|Elevaciones
  er|ENER|Energy resources|Energiequellen|Sources d'énergie|Recursos energéticos
  ge|REGI TECH|Geology|Geologie|Geología
  gg|REGI|Geographical grid systems|Geografische Gittersysteme|Systèmes de maillage géographique|Sistema de cuadrículas geográficas
  gn|REGI|Geographical names|Geografische Bezeichnungen|Dénominations géographiques|Nombres geográficos
  hb|ENVI|Habitats and biotopes|Lebensräume und Biotope|Habitats et biotopes|Hábitats y biotopos
  hh|HEAL|Human health and safety|Gesundheit und Sicherheit|Santé et sécurité des personnes|Salud y seguridad humanas
  hy|ENVI TECH|Hydrography|Gewässernetz|Hydrographie|Hidrografía
  lc|ENVI|Land cover|Bodenbedeckung|Occupation des terres|Cubierta terrestre
  lu|ECON ENVI|Land use|Bodennutzung|Usage des sols|Uso del suelo
  mf|ENVI TECH|Meteorological geographical features|Meteorologisch-geografische Kennwerte|Caractéristiques géographiques météorologiques|Aspectos geográficos de carácter meteorológico
  mr|ECON ENVI ENER|Mineral resources|Mineralische Bodenschätze|Ressources minérales|Recursos minerales
  nz|ENVI|Natural risk zones|Gebiete mit naturbedingten Risiken|Zones à risque naturel|Zonas de riesgos naturales
  of|ENVI|Oceanographic geographical features|Ozeanografisch-geografische Kennwerte|Caractéristiques géographiques océanographiques|Rasgos geográficos oceanográficos
  oi|REGI TECH|Orthoimagery|Orthofotografie|Ortho-imagerie|Ortoimágenes
  pd|SOCI|Population distribution — demography|Verteilung der Bevölkerung — Demografie|Répartition de la population — démographie|Distribución de la población - demografía
  pf|ECON|Production and industrial facilities|Produktions- und Industrieanlagen|Lieux de production et sites industriels|Instalaciones de producción e industriales
  ps|ENVI|Protected sites|Schutzgebiete|Sites protégés|Lugares protegidos
  rs|REGI|Coordinate reference systems|Koordinatenreferenzsysteme|Référentiels de coordonnées|Sistemas de coordenadas de referencia
  sd|ENVI|Species distribution|Verteilung der Arten|Répartition des espèces|Distribución de las especies
  so|ENVI|Soil|Boden|Sols|Suelo
  sr|ENVI|Sea regions|Meeresregionen|Régions maritimes|Regiones marinas
  su|SOCI|Statistical units|Statistische Einheiten|Unités statistiques|Unidades estadísticas
  tn|TRAN|Transport networks|Verkehrsnetze|Réseaux de transport|Redes de transporte
  us|GOVE|Utility and governmental services|Versorgungswirtschaft und staatliche Dienste|Services d'utilité publique et services publics|Servicios de utilidad pública y estatales`;

/** A term from a narrower list, and the EU's data themes that it falls under. */
export interface Subject extends Term {
  euThemes: Term[];
}

export const findTheme: Find<Term> = finder(() =>
  rowsOf(DATA_THEMES).map(([code = "", label = "", ...others]) => [
    { uri: `${EU_AUTHORITY}/data-theme/${code}`, code, label },
    ...others,
  ]),
);

function subjects(table: string, base: string): Find<Subject> {
  return finder(() =>
    rowsOf(table).map(([code = "", themes = "", label = "", ...others]) => [
      { uri: base + code, code, label, euThemes: themes.split(" ").flatMap((each) => findTheme(each) ?? []) },
      ...others,
    ]),
  );
}

/** ISO 19115's topic categories. */
export const findTopicCategory = subjects(
  TOPIC_CATEGORIES,
  "http://inspire.ec.europa.eu/metadata-codelist/TopicCategory/",
);

const inspireTheme = subjects(INSPIRE_THEMES, "http://inspire.ec.europa.eu/theme/");
const GEMET_INSPIRE_THEME = /^https?:\/\/www\.eionet\.europa\.eu\/gemet\/\w+\/inspire-theme\//;

/** Its codes are words as well, such as "us", so ask it about a free keyword only if that is longer. */
export const findInspireTheme: Find<Subject> = (text) => inspireTheme(text?.replace(GEMET_INSPIRE_THEME, ""));

/** The EU's data themes that these themes name or fall under, each once. */
export function euThemesOf(themes: readonly string[]): Term[] {
  const found = themes
    .filter((theme) => theme.length > 2)
    .flatMap(
      (theme) => findTheme(theme) ?? (findTopicCategory(theme) ?? findInspireTheme(theme))?.euThemes ?? [],
    );
  return [...new Set(found)];
}
