import { createHash } from "node:crypto";

const MAX_LENGTH = 64;

/** MySQL 8's reserved words, which DKAN prefixes. Scripts written against DKAN expect `_group` and `_order`. */
const RESERVED = new Set(
  `accessible add all alter analyze and as asc asensitive before between bigint binary blob both by call
  cascade case change char character check collate column condition constraint continue convert create cross
  cube cume_dist current_date current_time current_timestamp current_user cursor database databases day_hour
  day_microsecond day_minute day_second dec decimal declare default delayed delete dense_rank desc describe
  deterministic distinct distinctrow div double drop dual each else elseif empty enclosed escaped except
  exists exit explain false fetch first_value float float4 float8 for force foreign from fulltext function
  generated get grant group grouping groups having high_priority hour_microsecond hour_minute hour_second if
  ignore in index infile inner inout insensitive insert int int1 int2 int3 int4 int8 integer intersect
  interval into io_after_gtids io_before_gtids is iterate join json_table key keys kill lag last_value
  lateral lead leading leave left like limit linear lines load localtime localtimestamp lock long longblob
  longtext loop low_priority master_bind master_ssl_verify_server_cert match maxvalue mediumblob mediumint
  mediumtext middleint minute_microsecond minute_second mod modifies natural not no_write_to_binlog nth_value
  ntile null numeric of on optimize optimizer_costs option optionally or order out outer outfile over
  partition percent_rank precision primary procedure purge range rank read reads read_write real recursive
  references regexp release rename repeat replace require resignal restrict return revoke right rlike row
  rows row_number schema schemas second_microsecond select sensitive separator set show signal smallint
  spatial specific sql sqlexception sqlstate sqlwarning sql_big_result sql_calc_found_rows sql_small_result
  ssl starting stored straight_join system table terminated then tinyblob tinyint tinytext to trailing
  trigger true undo union unique unlock unsigned update usage use using utc_date utc_time utc_timestamp
  values varbinary varchar varcharacter varying virtual when where while window with write xor year_month
  zerofill`.split(/\s+/),
);

/** The name that DKAN's LOAD DATA importer gives a header, except that letters of every script are kept. */
export function columnName(header: string): string {
  const name = header
    .normalize()
    .replace(/\r\n|[ \r\n]/g, "_")
    .replace(/[^\p{L}\p{M}\p{N}_]/gu, "")
    .replace(/^_+|(?<!_)_+$/g, "")
    .toLowerCase();
  return shortened(/^\d+(e\d+)?$/.test(name) || RESERVED.has(name) ? `_${name}` : name);
}

/** A distinct name for each header. `record_number` is taken: queries use it for the row's number. */
export function columnNames(headers: string[]): string[] {
  const taken = new Set(["record_number"]);
  return headers.map((header, index) => {
    let name = columnName(header) || `column_${index + 1}`;
    for (let copy = 2; taken.has(name); copy++) name = shortened(`${name}_${copy}`);
    taken.add(name);
    return name;
  });
}

function shortened(name: string): string {
  const letters = [...name];
  if (letters.length <= MAX_LENGTH) return name;
  return `${letters.slice(0, MAX_LENGTH - 5).join("")}_${createHash("md5").update(name).digest("hex").slice(0, 4)}`;
}
