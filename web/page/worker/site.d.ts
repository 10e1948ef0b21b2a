/** What `web/build` writes into site.js. */
declare const SITE: {
  /** The address of the tables' folder. */
  tables: string;
  /** The digest of each of the page's files. */
  files: Record<string, string>;
  /** It differs if any of the above does. */
  version: string;
};
