/** A part of a packed file, which is a file of its own on the host. */
interface Part {
  name: string;
  offset: number;
  length: number;
  checksum: number;
  /** Whether the first turns take it. Only those parts are fetched unasked. */
  isOpening: boolean;
}

interface PackedFile {
  name: string;
  variant: string;
  /** It differs if the content does. */
  stamp: string;
  length: number;
  parts: Part[];
}

interface Table {
  name: string;
  stamp: string;
  length: number;
  head: number[];
  /** Where its blocks begin. */
  indexEnd: number;
  /** A longer table lies on the host in parts of this size. */
  partBytes: number;
}

type DataFile = PackedFile | Table;

/** Some bytes of a file, which are fetched and stored together. */
interface Piece {
  file: DataFile;
  offset: number;
  length: number;
  part?: Part;
}

/** What `web/build` writes into site.js. */
declare const SITE: {
  /** The address of the tables' folder. */
  tables: string;
  /** With none, that folder has tables and their list. */
  packed: PackedFile[];
  /** The digest of each of the page's files. */
  files: Record<string, string>;
  /** It differs if any of the above does. */
  version: string;
};
