// The kinds of failure that the page treats differently.

/** The call was understood, and what it asks is wrong. Trying again will not help. */
export class Refusal extends Error {}

/** The connection is lost. */
export class Outage extends Error {
  /**
   * @param {string} message
   * @param {Promise<void>} over Settles when it is back.
   */
  constructor(message, over) {
    super(message);
    this.over = over;
  }
}
