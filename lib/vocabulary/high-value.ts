import { type Find, finder, rowsOf, type Term } from "./terms";

// From the Publications Office of the EU (CC BY 4.0).

/** The law that makes a dataset a high-value one. */
export const HVD_REGULATION = "http://data.europa.eu/eli/reg_impl/2023/138/oj";

/** Each table is one of the six categories, and then all that lies below it. */
const CATEGORIES = [
  `c_a9135398|Companies and company ownership|Unternehmen und Eigentümerschaft von Unternehmen|Entreprises et propriété d'entreprises|Sociedades y propiedad de sociedades|Dati relativi alle imprese e alla proprietà delle imprese|Bedrijven en eigendom van bedrijven|Dane dotyczące przedsiębiorstw i ich własności|Empresas e propriedade de empresas
  c_56a1bf47|Basic company information: key attributes
  c_8f0fac04|Company documents and accounts`,
  `c_dd313021|Earth observation and environment|Erdbeobachtung und Umwelt|Observation de la terre et environnement|Observación de la Tierra y medio ambiente|Dati relativi all'osservazione della terra e all'ambiente|Aardobservatie en milieu|Dane dotyczące obserwacji Ziemi i środowiska|Observação da Terra e do ambiente
  c_63b37dd4|Air
  c_af646f5b|Area management / restriction / regulation zones & reporting units
  c_c873f344|Bio-geographical regions
  c_59e64dd4|Climate
  c_315692ad|Elevation
  c_4ba9548e|Emissions
  c_b7de66cd|Energy resources
  c_7b8fbb64|Environmental monitoring facilities
  c_e3f55603|Geology
  c_c3919aec|Habitats and biotopes
  c_4d63300b|Horizontal legislation
  c_06b1eec4|Hydrography
  c_b21e1296|Land cover
  c_ad9ae929|Land use
  c_4dd389c5|Mineral resources
  c_63be22bd|Natural risk zones
  c_b7f6a4f3|Nature preservation and biodiversity
  c_e4358335|Noise
  c_b40e6d46|Oceanographic geographical features
  c_91185a85|Orthoimagery
  c_59c93ba5|Production and industrial facilities
  c_83aa10a6|Protected sites
  c_f399050e|Sea regions
  c_87a129d9|Soil
  c_793164b6|Species distribution
  c_38933a65|Waste
  c_43f88346|Water`,
  `c_ac64a52d|Geospatial|Georaum|Géospatiales|Geoespacial|Dati geospaziali|Geospatiale data|Dane geoprzestrzenne|Geoespaciais
  c_c3de25e4|Addresses
  c_9427236f|Administrative units
  c_642643e6|Agricultural parcels
  c_60182062|Buildings
  c_6a3f6896|Cadastral parcels
  c_6c2bb82d|Geographical names
  c_fbd2fc3f|Reference parcels`,
  `c_164e0bf5|Meteorological|Meteorologie|Météorologiques|Meteorología|Dati meteorologici|Meteorologische data|Dane meteorologiczne|Meteorológicas
  c_36807466|Climate data: validated observations
  c_13e3cf16|NWP model data
  c_3af3368c|Observations data measured by weather stations
  c_d13a4420|Radar data
  c_be47b010|Weather alerts`,
  `c_b79e35eb|Mobility|Mobilität|Mobilité|Movilidad|Dati relativi alla mobilità|Mobiliteit|Dane dotyczące mobilności|Mobilidade
  c_1226dc1a|Bank of waterway at mean water level
  c_664c9e5a|Boundaries of the fairway/navigation channel
  c_883d0205|Contours of locks and dams
  c_f76b01e6|Fairway characteristics
  c_b151a0ba|Inland waterways datasets
  c_99bc517f|Isolated dangers in the fairway/navigation channel under and above water
  c_298ffb73|Links to the external xml-files with operation times of restricting structures
  c_9cbe4435|List of navigation aids and traffic signs
  c_3e8e3bf7|Location and characteristics of ports and transhipment sites
  c_407951ff|Location of ports and transhipment sites
  c_fa2a1c3a|Long-time obstructions in the fairway and reliability
  c_2037ada4|Navigation rules and recommendations
  c_b24028d7|Official aids-to-navigation (e.g. buoys, beacons, lights, notice marks)
  c_7e19ef26|Other physical limitations on waterways
  c_e5f69a04|Present and future water levels at gauges
  c_25f43866|Rates of waterway infrastructure charges
  c_1e787364|Reference data for water level gauges relevant to navigation
  c_03ba8d92|Regular lock and bridge operating times
  c_f6886b00|Restrictions caused by flood and ice
  c_bc8941d9|Shoreline construction
  c_593bc53d|Short term changes of aids to navigation
  c_66b946cb|Short term changes of lock and bridge operating times
  c_e50004c6|State of the rivers, canals, locks and bridges
  c_b121e2f6|Temporary obstructions in the fairway
  c_4b74ea13|Transport networks
  c_fef208ab|Water depths contours in the navigation channel
  c_c19af83a|Waterway axis with kilometres indication`,
  `c_e1da4e07|Statistics|Statistik|Statistiques|Estadística|Dati statistici|Statistiek|Dane statystyczne|Estatísticas
  c_dd8f4797|Consolidated government gross debt
  c_424bb0b4|Current healthcare expenditure
  c_20cd11bb|EU International trade in goods statistics – exports and imports breakdowns simultaneously by partner, product and flow
  c_a2c6dcd8|Employment
  c_92874eb2|Environmental accounts and statistics
  c_6a7250c1|Fertility
  c_4ac557e7|Government expenditure and revenue
  c_c0022235|Harmonised Indices of consumer prices
  c_2aed31f9|Industrial producer price index breakdowns by activity
  c_34abf8c1|Industrial production
  c_a8b937c4|Inequality
  c_4acb6bf3|Mortality
  c_b72b721f|National accounts – GDP main aggregates
  c_95da87c7|National accounts – key indicators on corporations
  c_59627af3|National accounts – key indicators on households
  c_f2b50efd|Population
  c_317b9493|Population, Fertility, Mortality
  c_23385471|Potential labour force
  c_04bf94a3|Poverty
  c_a3767648|Tourism flows in Europe
  c_fd4e881c|Unemployment
  c_a49ec591|Volume of sales by activity`,
];

export interface HvdCategory extends Term {
  /** Which of the six it belongs to, or is. */
  top: Term;
}

const termOf = ([code = "", label = ""]: string[] = []): Term => ({
  uri: `http://data.europa.eu/bna/${code}`,
  code,
  label,
});

export const findHvdCategory: Find<HvdCategory> = finder(() =>
  CATEGORIES.map(rowsOf).flatMap((rows) => {
    const top = termOf(rows[0]);
    return rows.map((row): [HvdCategory, ...string[]] => [{ ...termOf(row), top }, ...row.slice(2)]);
  }),
);
