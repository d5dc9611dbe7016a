export const format = {
  bytes: {
    byte: "{size} B",
    kilobyte: "{size} kB",
    megabyte: "{size} MB",
    gigabyte: "{size} GB",
    terabyte: "{size} TB",
  },
  duration: {
    milliseconds: "{milliseconds} ms",
    seconds: "{seconds} s",
    minutes: "{minutes, number} min {seconds, number} s",
    hours: "{hours, number} h {minutes, number} min",
  },
  dateTime: "{date}, {time} UTC",
  relative: {
    now: "just now",
    soon: "in under a minute",
    past: "{span} ago",
    future: "in {span}",
    minutes: "{count, number} min",
    hours: "{count, number} h",
    days: "{count, plural, one {# day} other {# days}}",
  },
  range: { between: "{from} to {to}", from: "{from} onwards", until: "up to {to}" },
  degrees: {
    north: "{degrees}°N",
    south: "{degrees}°S",
    east: "{degrees}°E",
    west: "{degrees}°W",
  },
  box: "{latitudes}, {longitudes}",
  noValue: "none",
} as const;
