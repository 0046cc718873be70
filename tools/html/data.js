// The shape of the JSON that page.cpp and listing.cpp write.

/** @typedef {object} PipelineData
 * @property {string} file
 * @property {boolean} isForced
 * @property {string} cache  The argument of `--cache`.
 * @property {StageData[]} stages  The first is the input.
 * @property {string[]} notRun  The titles of the stages after one that failed.
 * @property {VersionData[]} versions  Of the program. A stage that changes nothing adds none.
 * @property {{text?: string, failure?: string}[]} c  For each version.
 * @property {string[]} lifetimes  For each version a chart, or "" if it allocates nothing.
 * @property {Picture[]} pictures  Of iteration spaces. */

/** @typedef {object} Picture
 * @property {string} svg  The user's text in it has been escaped, as it has in a chart.
 * @property {string[]} notes */

/** @typedef {object} StageData
 * @property {string} title
 * @property {number} version  Of the program after the stage.
 * @property {Message[]} messages
 * @property {[number, number][]} pictures  For each nest, the numbers of its pictures before and after.
 * @property {?Check} check
 * @property {?Misses} misses
 * @property {?Time} time */

/** listing.cpp describes both lists.
 * @typedef {object} VersionData
 * @property {[number, ...(string|number)[]][]} lines
 * @property {[number, string, number[], number[]][]} values */

/** @typedef {object} Message
 * @property {"error"|"warning"|"refusal"|"remark"} kind
 * @property {Part[]} parts  The message itself, then its notes.
 * @property {string} help */

/** @typedef {object} Part
 * @property {number} line  In the source; 0 for none.
 * @property {number} at  The line of the version before the stage; -1 for none.
 * @property {string} quote  The text of the line in the source.
 * @property {string} text */

/** @typedef {object} Check
 * @property {"same"|"different"|"unchecked"} verdict
 * @property {string} summary
 * @property {string[]} details */

/** @typedef {object} Misses
 * @property {string} function
 * @property {string} failure  Why the function was not run, or "".
 * @property {number} accesses
 * @property {number} total
 * @property {number[]} deeper  The misses in the second level, and so on.
 * @property {[string, number][]} buffers */

/** @typedef {object} Time
 * @property {string} failure
 * @property {number} seconds
 * @property {string} duration
 * @property {string} method
 * @property {number} speedUp */

export {};
