// Why a job has no answer.

export class Failure extends Error {
  /**
   * @param {"refusal" | "outage" | "fault"} kind
   * @param {string} cause
   * @param {string} [file] The one at fault.
   */
  constructor(kind, cause, file) {
    super(file ? `${file}: ${cause}` : cause);
    this.kind = kind;
    this.file = file;
  }
}
