// Why a job has no answer.

/** @typedef {"refusal" | "outage" | "consent" | "fault" | "crash"} FailureKind */

export class Failure extends Error {
  /** @type {Failure | undefined} For an outage: what it is instead, if it goes on while the host answers. */
  otherwise;

  /**
   * @param {FailureKind} kind
   * @param {string} cause
   * @param {string} [file] The one at fault.
   */
  constructor(kind, cause, file) {
    super(file ? `${file}: ${cause}` : cause);
    this.kind = kind;
    this.file = file;
  }
}
