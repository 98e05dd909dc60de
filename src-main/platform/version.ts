import { name, version } from '../../package.json';

export const PRODUCT_NAME = name;
export const VERSION = version;

/** Set by the build; absent where the source is no git checkout. */
export const SOURCE_COMMIT = process.env.WORKBENCH_SOURCE_COMMIT || null;
