export const http = {
  raiseSetting: "An administrator can raise {setting}.",
  pieceTooLarge: "One piece of the document takes more than the limit of {limit} MB.",
  documentTooLarge: "The document is larger than the limit of {limit} MB.",
  scratch: {
    tooLarge:
      "The document takes more than the limit of {limit} MB on disk. An administrator can raise HARVEST_MAX_STREAM_MB.",
    failed:
      "The document is too large for memory, and could not be written to the portal's data folder ({cause}).",
  },
  encoding: {
    unknown: 'The text is declared as "{encoding}", which is not a known encoding.',
    invalid: "The text is not valid {encoding}. The source must declare the encoding that it really uses.",
  },
  body: {
    overBytes: "The reply from {host} is larger than the limit of {limit} bytes.",
    overMegabytes: "The reply from {host} is larger than the limit of {limit} MB.",
    unpacksTooFar: "The reply from {host} unpacks to over {limit} times its size, which is the limit.",
    fellSilent: "{host} fell silent in the middle of its reply, and was given up after {time}.",
    tooSlow: "{host} sent its reply too slowly: under 1 KB a second for {time}.",
  },
  json: {
    tooManyValues:
      "The source's JSON holds more than the limit of {values} values or {objects} objects in one reply.",
    tooDeep: "The source's JSON is nested deeper than the limit of {limit} levels.",
    webPage:
      "The source sent a web page instead of JSON. It may be down or want a login, or the URL may be wrong.",
    xml: "The source sent XML instead of JSON. It may be down or want a login, or the URL may be wrong.",
    invalid: "The source's reply is not valid JSON ({fault}){line, plural, =0 {} other { on line {line}}}.",
    invalidNear:
      "The source's reply is not valid JSON ({fault}){line, plural, =0 {} other { on line {line}}}, near: {excerpt}",
    empty: "The source sent an empty reply instead of JSON.",
    cutShort: "The source's JSON stops before its end.",
  },
  seconds: "{seconds, plural, one {{seconds} second} other {{seconds} seconds}}",
  guard: {
    offline:
      "HARVEST_OFFLINE is on, so {host} was not contacted. An administrator can allow it in HARVEST_ALLOW_HOSTS.",
    private:
      "{host} is a private address, so it was not contacted. An administrator can allow it in HARVEST_ALLOW_HOSTS.",
    badEntry:
      'The setting HARVEST_ALLOW_HOSTS holds "{entry}", which is not a host name, an address or a CIDR range.',
    scheme: 'Only http and https URLs can be read, and this one starts with "{scheme}".',
  },
  status: {
    answered: "{host} answered {status}.",
    answeredFor: "{host} answered {status} for {path}.",
    notReady: "{host} answered {status}: it is still preparing the file.",
    rateLimited: "{host} answered {status}. A delay between requests may help.",
  },
  advice: {
    repositoryCredentials: "Check the repository's credentials.",
    credentialsOrDelay:
      "Check the credentials, or set a delay between requests if the source limits their rate.",
    url: "Check the URL.",
    options: "Check the URL, protocol and options.",
    credentials: "Check the credentials.",
  },
  network: {
    unknownHost: "No host named {host} was found.",
    notLookedUp: "The name {host} could not be looked up.",
    refused: "{host} refused the connection.",
    notAccepted: "{host} did not accept a connection in time.",
    certificate: "The TLS certificate of {host} cannot be trusted ({code}).",
    tls: "No secure connection to {host} could be agreed. Check whether the URL should start with http.",
    cutShort: "{host} closed the connection before its reply was complete.",
    badCompression: "{host} sent compressed data that is damaged.",
    notHttp: "{host} did not answer in valid HTTP.",
    badHeader: "A header of the request holds characters that HTTP does not allow.",
    unreachable: "{host} could not be reached.",
    unreachableFor: "{host} could not be reached ({code}).",
  },
  quotaSpent: "{host} allows no more requests for now.",
  busy: "{host} is busy and asked not to be contacted for {time}.",
  proxy: {
    unreachable: "The proxy in HARVEST_PROXY_URL could not be reached.",
    refused: "The proxy in HARVEST_PROXY_URL would not connect to {host} (HTTP {status}).",
  },
  silent: "{host} did not answer within {time}.",
  redirect: {
    tooMany: "{host} redirected more than {limit} times. It may want a login.",
    noUrl: "{host} redirected to something that is no URL.",
  },
  badUrl: "The address is not a valid URL.",
} as const;
