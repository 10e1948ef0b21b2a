// The kinds of failure that the page treats differently.

/** The call was understood, and what it asks is wrong. Trying again will not help. */
export class Refusal extends Error {}

/** It passes by itself, or once the visitor has agreed to something. */
export class Delay extends Error {
  /**
   * @param {string} message
   * @param {Promise<void>} over Settles when it has passed.
   * @param {{label: string, run: () => void}} [remedy] What the visitor can do about it.
   */
  constructor(message, over, remedy) {
    super(message);
    this.over = over;
    this.remedy = remedy;
  }
}
