export const xml = {
  webPage: "The source sent a web page where XML was expected.",
  emptyReply: "XML was expected, but the source sent an empty reply.",
  somethingElse: 'XML was expected, but the source sent something else, starting "{start}".',
  cutShort: "The source's XML is cut short.",
  malformed: "The source's XML is not well formed ({fault}, line {line}), near: {excerpt}",
  overlongTag: "The source's XML has a tag of over 2 MB, which is past the limit.",
  tooDeep: "The source's XML is nested over {limit} levels deep, which is past the limit.",
  tooManyAttributes: "The source's XML has a tag with over {limit} attributes, which is past the limit.",
  tooManyNodes:
    "The source's XML has over {limit} elements and attributes in one piece, which is past the limit.",
  tooManyItems: "The source's XML lists more than the limit of {limit} records.",
  strayAmpersands: "The source's XML has over {limit} stray ampersands, which is past the limit.",
} as const;
